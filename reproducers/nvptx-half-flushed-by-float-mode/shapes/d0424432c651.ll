; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x0004 (+2.38418579e-07)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x9018
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fpext = fpext half %a to float
  %fmul = fmul float %fpext, %fpext
  %fptrunc = fptrunc float %fmul to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
