; O2 stores 0x7ff8000000000000 (+qNaN), which is not allowed; the reference is 0xfff8000000000000 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x7ff8000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %copysign = call double @llvm.copysign.f64(double %a, double 1.0)
  %maximum = call double @llvm.maximum.f64(double 1.0, double %copysign)
  %copysign1 = call double @llvm.copysign.f64(double %maximum, double 0xFFF0000000000000)
  store double %copysign1, ptr addrspace(1) %out
  ret void
}

declare double @llvm.copysign.f64(double, double)
declare double @llvm.maximum.f64(double, double)

attributes #0 = { "target-cpu"="gfx950" }
