; Wrong value because InstCombinePass rewrites `fneg nsz contract(fadd(x, -1.0)) -> fsub nsz contract(1.0, x)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff00ffffe000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fmul = fmul contract double %a, %a
  %fmuladd = call double @llvm.fmuladd.f64(double 1.0, double %fmul, double -1.0)
  %fneg = fneg nsz contract double %fmuladd
  store double %fneg, ptr addrspace(1) %out
  ret void
}

declare double @llvm.fmuladd.f64(double, double, double)

attributes #0 = { "target-cpu"="gfx950" }
