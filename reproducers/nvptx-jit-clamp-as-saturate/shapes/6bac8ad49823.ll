; O0 stores 0x0000000000000000 (+0.0), O2 stores 0x0000000000000000 (+0.0), which is not allowed; the reference is 0x8000000000000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x7ff8000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %maxnum = call double @llvm.maxnum.f64(double %a, double -0.0)
  %minimum = call double @llvm.minimum.f64(double %maxnum, double 1.0)
  store double %minimum, ptr addrspace(1) %out
  ret void
}

declare double @llvm.maxnum.f64(double, double)
declare double @llvm.minimum.f64(double, double)

attributes #0 = { "target-cpu"="sm_90" }
