; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8068 (-6.19888306e-06)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xae81
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fpext = fpext half %a to double
  %fmul = fmul double 0x3F10000000000000, %fpext
  %fptrunc = fptrunc double %fmul to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
