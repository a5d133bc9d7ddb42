; O2 stores 0xffc00001 (-qNaN(0x1)), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp oge float %a, %b
  %fneg = fneg nnan nsz float %a
  %fneg1 = fneg nnan nsz float %b
  %select = select i1 %fcmp, float %fneg1, float %fneg
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
