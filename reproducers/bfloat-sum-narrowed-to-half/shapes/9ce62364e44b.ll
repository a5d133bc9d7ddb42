; O2 stores 0xfc00 (-inf), which is not allowed; the reference is 0xfbe0 (-64512.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xc780
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to double
  %fmuladd = call double @llvm.fmuladd.f64(double 1.0, double 1024.0, double %fpext)
  %fptrunc = fptrunc double %fmuladd to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare double @llvm.fmuladd.f64(double, double, double)

attributes #0 = { "target-cpu"="sm_90" }
