; O0 stores 0xfff4000000000000 (-sNaN(0x4000000000000)), which is not allowed; the reference is 0xfffc000000000000 (-qNaN(0x4000000000000))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %bitcast = bitcast <2 x float> <float 0.0, float 0xFFFE800000000000> to double
  %canonicalize = call double @llvm.canonicalize.f64(double %bitcast)
  store double %canonicalize, ptr addrspace(1) %out
  ret void
}

declare double @llvm.canonicalize.f64(double)

attributes #0 = { "target-cpu"="gfx950" }
