; O2 stores 0x8000000000000000 (-0.0), which is not allowed; the reference is 0x0000000000000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x8000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %sqrt = call nnan nsz double @llvm.sqrt.f64(double %a)
  %fabs = call double @llvm.fabs.f64(double %sqrt)
  store double %fabs, ptr addrspace(1) %out
  ret void
}

declare double @llvm.fabs.f64(double)
declare double @llvm.sqrt.f64(double)

attributes #0 = { "target-cpu"="gfx950" }
