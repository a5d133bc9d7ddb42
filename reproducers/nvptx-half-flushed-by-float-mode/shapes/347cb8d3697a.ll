; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8001 (-5.96046448e-08)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3e60200000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fsub = fsub nsz double 0.0, %a
  %fptrunc = fptrunc double %fsub to float
  %fptrunc1 = fptrunc float %fptrunc to half
  store half %fptrunc1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
