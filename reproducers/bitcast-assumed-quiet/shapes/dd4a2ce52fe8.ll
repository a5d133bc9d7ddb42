; O0 stores 0xfff880007fc17fc0 (-qNaN(0x80007fc17fc0)), which is not allowed; the reference is 0x3ff0000000000000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %bitcast = bitcast <4 x bfloat> <bfloat 0xR7FC0, bfloat 0xR7FC1, bfloat -0.0, bfloat 0xRFFF0> to double
  %minimumnum = call double @llvm.minimumnum.f64(double %a, double %bitcast)
  store double %minimumnum, ptr addrspace(1) %out
  ret void
}

declare double @llvm.minimumnum.f64(double, double)

attributes #0 = { "target-cpu"="gfx950" }
