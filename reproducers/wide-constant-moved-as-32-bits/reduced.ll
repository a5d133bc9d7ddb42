; Wrong value from `llvm.vector.reduce.fmaximum` + `llvm.round` at O2, after peephole-opt
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*6
; RUN-ARG: a = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a) #0 {
entry:
  %vector.reduce.fmaximum = call double @llvm.vector.reduce.fmaximum.v3f64(<3 x double> <double 1.5, double 3.0, double 2.5>)
  %round = call double @llvm.round.f64(double %vector.reduce.fmaximum)
  store double %round, ptr addrspace(1) %out
  br i1 %a, label %block, label %block1

block:
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <4 x float> <float 0.5, float 0.5, float 0.5, float 0.5>, ptr addrspace(1) %out.at
  br label %block1

block1:
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 32
  store volatile double %round, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out, i32 40
  store double %vector.reduce.fmaximum, ptr addrspace(1) %out.at2
  ret void
}

declare double @llvm.round.f64(double)
declare double @llvm.vector.reduce.fmaximum.v3f64(<3 x double>)

attributes #0 = { "target-cpu"="gfx950" }
