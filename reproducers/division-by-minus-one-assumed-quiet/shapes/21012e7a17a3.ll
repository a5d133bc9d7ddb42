; O0 stores 0xfff8000000000001 (-qNaN(0x1)), which is not allowed; the reference is 0x3ff0000000000000 (+1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0x7ff0000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b) #0 {
entry:
  %fsub = fsub double -0.0, %b
  %minimumnum = call double @llvm.minimumnum.f64(double %fsub, double %a)
  store double %minimumnum, ptr addrspace(1) %out
  ret void
}

declare double @llvm.minimumnum.f64(double, double)

attributes #0 = { "target-cpu"="gfx950" }
