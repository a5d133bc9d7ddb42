; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %insertelement = insertelement <2 x double> <double 1.0, double 1.0>, double %a, i32 0
  %fmul = fmul <2 x double> <double -0.0, double -0.0>, %insertelement
  %fptrunc = fptrunc <2 x double> %fmul to <2 x half>
  store <2 x half> %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
