; O2 stores 0x0000000000000001 (+5e-324), which is not allowed; the reference is 0x0000000100000000 (+2.121995791e-314)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %minimumnum = call double @llvm.minimumnum.f64(double %a, double 0x0000000100000000)
  store double %minimumnum, ptr addrspace(1) %out
  ret void
}

declare double @llvm.minimumnum.f64(double, double)

attributes #0 = { "target-cpu"="gfx1100" }
