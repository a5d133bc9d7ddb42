; O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp ugt float %a, -1.0
  %select = select i1 %fcmp, float -1.0, float %a
  %minimumnum = call float @llvm.minimumnum.f32(float %select, float %b)
  store float %minimumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
