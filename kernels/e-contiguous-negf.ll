; negf of f32, in order
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: out = float 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @e_contiguous_negf(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %out) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 128
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr float, ptr addrspace(1) %x, i32 %item
  %x.i = load float, ptr addrspace(1) %at, align 4
  %fneg = fneg float %x.i
  %at1 = getelementptr float, ptr addrspace(1) %out, i32 %item
  store float %fneg, ptr addrspace(1) %at1, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
