; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8002 (-1.1920929e-07)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3e78000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fmul = fmul double %a, -1.0
  %fptrunc = fptrunc double %fmul to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
