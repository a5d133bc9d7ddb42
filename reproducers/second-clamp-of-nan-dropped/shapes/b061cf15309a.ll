; O2 stores 0x7fc00000 (+qNaN), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fcmp = fcmp ule float 1.0, %a
  %select = select i1 %fcmp, float %a, float 1.0
  %fcmp1 = fcmp ult float %select, 1.0
  %select1 = select i1 %fcmp1, float 1.0, float %select
  store float %select1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
