; O0 stores 0x800fffffffffffff (-2.225073858507201e-308), O2 stores 0x800fffffffffffff (-2.225073858507201e-308), which is not allowed; the reference is 0x0000000000000000 (+0.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x0000000000000000, 0x800fffffffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x double> %a) #0 {
entry:
  %vector.reduce.fmax = call nnan double @llvm.vector.reduce.fmax.v2f64(<2 x double> %a)
  store double %vector.reduce.fmax, ptr addrspace(1) %out
  ret void
}

declare double @llvm.vector.reduce.fmax.v2f64(<2 x double>)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
