; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8001 (-5.96046448e-08)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xb2de
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to double
  %fpext1 = fpext bfloat %a to double
  %fma = call double @llvm.fma.f64(double %fpext, double 1.0, double %fpext1)
  %fptrunc = fptrunc double %fma to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare double @llvm.fma.f64(double, double, double)

attributes #0 = { "target-cpu"="gfx950" }
