; O0 stores 0xfff8000000000001 (-qNaN(0x1)), which is not allowed; the reference is 0x8000000000000000 (-0.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x7ff0000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fsub = fsub double -0.0, %a
  %maximumnum = call double @llvm.maximumnum.f64(double %fsub, double -0.0)
  store double %maximumnum, ptr addrspace(1) %out
  ret void
}

declare double @llvm.maximumnum.f64(double, double)

attributes #0 = { "target-cpu"="gfx942" }
