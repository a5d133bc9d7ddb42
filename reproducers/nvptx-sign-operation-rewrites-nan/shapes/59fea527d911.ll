; O2 stores 0x3ff0000000000000 (+1.0), which is not allowed; the reference is 0xbff0000000000000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0x7ff8000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b) #0 {
entry:
  %copysign = call double @llvm.copysign.f64(double %a, double %b)
  %fsub = fsub nsz double 0.0, %copysign
  store double %fsub, ptr addrspace(1) %out
  ret void
}

declare double @llvm.copysign.f64(double, double)

attributes #0 = { "target-cpu"="sm_90" }
