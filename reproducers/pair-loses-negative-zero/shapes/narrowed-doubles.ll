; Wrong sign of zero from `llvm.maxnum` + `llvm.minimumnum` + `fptrunc` at O0 and O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %maxnum = call <2 x double> @llvm.maxnum.v2f64(<2 x double> <double 1.0, double 1.0>, <2 x double> <double 0xFFF0000000000001, double 0x7FF0000000000000>)
  %minimumnum = call <2 x double> @llvm.minimumnum.v2f64(<2 x double> %maxnum, <2 x double> <double -0.0, double -0.0>)
  %fptrunc = fptrunc <2 x double> %minimumnum to <2 x half>
  store <2 x half> %fptrunc, ptr addrspace(1) %out
  ret void
}

declare <2 x double> @llvm.maxnum.v2f64(<2 x double>, <2 x double>)
declare <2 x double> @llvm.minimumnum.v2f64(<2 x double>, <2 x double>)

attributes #0 = { "target-cpu"="gfx950" }
