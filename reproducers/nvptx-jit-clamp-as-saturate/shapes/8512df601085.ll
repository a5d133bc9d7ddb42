; O0 stores 0x0000000000000000 (+0.0), which is not allowed; the reference is 0x8000000000000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x00000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %ldexp = call double @llvm.ldexp.f64.i32(double 0xFFF0000000000000, i32 %a)
  %minimum = call double @llvm.minimum.f64(double %ldexp, double 1.0)
  %maximum = call double @llvm.maximum.f64(double %minimum, double -0.0)
  store double %maximum, ptr addrspace(1) %out
  ret void
}

declare double @llvm.ldexp.f64.i32(double, i32)
declare double @llvm.maximum.f64(double, double)
declare double @llvm.minimum.f64(double, double)

attributes #0 = { "target-cpu"="sm_90" }
