; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x83ff (-6.09755516e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x387fc000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fneg = fneg float %a
  %fpext = fpext float %fneg to double
  %fptrunc = fptrunc double %fpext to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
