; addf of f32, scattered under a mask
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: y = float 0x7f800001, 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4,
; RUN-ARG: y = 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807, 0x043b27b6,
; RUN-ARG: y = 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005, 0xd0327a78,
; RUN-ARG: y = 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9
; RUN-ARG: offset = i32 0x0000001a, 0x00000011, 0x0000001f, 0x00000013, 0x0000000f, 0x0000001c, 0x10000000,
; RUN-ARG: offset = 0x00000019, 0x0000000c, 0x00000014, 0x00000007, 0x0000000e, 0x00000001, 0x10000000*3,
; RUN-ARG: offset = 0x0000000d, 0x10000000, 0x0000001b, 0x00000002, 0x0000000b, 0x00000012, 0x00000016, 0x00000008,
; RUN-ARG: offset = 0x00000000, 0x00000018, 0x00000006, 0x0000000a, 0x00000004, 0x00000015, 0x0000001e, 0x00000017
; RUN-ARG: mask = i8 0x01*6, 0x00, 0x01*6, 0x00*3, 0x01, 0x00, 0x01*14
; RUN-ARG: out = float 0xe9aa5979*4, 0x9b4c7b71, 0x80000000, 0x80000001, 0x7f7fffff, 0xffc00000, 0x7f800001,
; RUN-ARG: out = 0x0a7d3da9, 0xbac0495f, 0x7f800000, 0x8b2b01e7, 0xff800001, 0x00000000, 0xd0327a78, 0xffc00005,
; RUN-ARG: out = 0xbf800000, 0xff7fffff, 0xffffffff, 0x7fc00000, 0x3f800000, 0x7fc00005, 0x043b27b6, 0xef60e807,
; RUN-ARG: out = 0x4510bdf8, 0xa30febcf, 0xd0dbc74d, 0x00000001, 0x7fffffff, 0xff800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @e_scatter_addf(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %y, ptr addrspace(1) noalias %offset, ptr addrspace(1) noalias %mask, ptr addrspace(1) noalias %out) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 128
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr float, ptr addrspace(1) %x, i32 %item
  %x.i = load float, ptr addrspace(1) %at, align 4
  %at1 = getelementptr float, ptr addrspace(1) %y, i32 %item
  %y.i = load float, ptr addrspace(1) %at1, align 4
  %fadd = fadd float %x.i, %y.i
  %at2 = getelementptr i32, ptr addrspace(1) %offset, i32 %item
  %offset.i = load i32, ptr addrspace(1) %at2, align 4
  %at3 = getelementptr i8, ptr addrspace(1) %mask, i32 %item
  %mask.i = load i8, ptr addrspace(1) %at3, align 1
  %active = icmp ne i8 %mask.i, 0
  br i1 %active, label %write.then, label %write.end

write.then:
  %at4 = getelementptr float, ptr addrspace(1) %out, i32 %offset.i
  store float %fadd, ptr addrspace(1) %at4
  br label %write.end

write.end:
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
