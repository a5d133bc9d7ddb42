; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x1285 (+0.000795841217)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xce8c
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fpext = fpext half %a to float
  %fmul = fmul float 0xBEFFE00000000000, %fpext
  %fptrunc = fptrunc float %fmul to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
