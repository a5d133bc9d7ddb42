; O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0xb8800000 (-6.10351562e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0xb87fe001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fptrunc = fptrunc float %b to half
  %fpext = fpext half %fptrunc to float
  %fcmp = fcmp ole float 0.0, %fpext
  %select = select i1 %fcmp, float %a, float %fpext
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
