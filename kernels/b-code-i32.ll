; ATen's unsigned radix code of i32: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i32 0xfffffffe, 0xd0327a78, 0x00000001, 0xdcf94b3a, 0x9b4c7b71, 0xbac0495f, 0x2cf7c449,
; RUN-ARG: x = 0xef60e807, 0x0a7d3da9, 0x00000002, 0xa30febcf, 0xe9aa5979, 0xc0000000, 0x80000002, 0x043b27b6,
; RUN-ARG: x = 0xd0dbc74d, 0x00000000, 0xffffffff, 0xbacab307, 0x7ffffffe, 0x08991073, 0x8b2b01e7, 0x7fffffff,
; RUN-ARG: x = 0x4510bdf8, 0x40000000, 0x80000001, 0x80000000, 0xdb7ed8bf, 0x00b37868*4
; RUN-ARG: coded = i32 0x7ffffffe, 0x50327a78, 0x80000001, 0x5cf94b3a, 0x1b4c7b71, 0x3ac0495f, 0xacf7c449,
; RUN-ARG: coded = 0x6f60e807, 0x8a7d3da9, 0x80000002, 0x230febcf, 0x69aa5979, 0x40000000, 0x00000002, 0x843b27b6,
; RUN-ARG: coded = 0x50dbc74d, 0x80000000, 0x7fffffff, 0x3acab307, 0xfffffffe, 0x88991073, 0x0b2b01e7, 0xffffffff,
; RUN-ARG: coded = 0xc510bdf8, 0xc0000000, 0x00000001, 0x00000000, 0x5b7ed8bf, 0x80b37868*4
; RUN-ARG: code = i32 0x00000000*32
; RUN-ARG: value = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @b_code_i32(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %item
  %x.i = load i32, ptr addrspace(1) %at, align 4
  %add = add i32 %x.i, -2147483648
  %at1 = getelementptr i32, ptr addrspace(1) %code, i32 %item
  store i32 %add, ptr addrspace(1) %at1, align 4
  %at2 = getelementptr i32, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i32, ptr addrspace(1) %at2, align 4
  %sub = sub i32 %coded.i, -2147483648
  %at3 = getelementptr i32, ptr addrspace(1) %value, i32 %item
  store i32 %sub, ptr addrspace(1) %at3, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
