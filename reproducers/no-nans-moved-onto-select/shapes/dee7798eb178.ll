; O2 stores 0xffc00001 (-qNaN(0x1)), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fcmp = fcmp ule float %a, 1.0
  %select = select nsz i1 %fcmp, float 1.0, float %a
  %fneg = fneg nnan float %select
  store float %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
