; post-RA-hazard-rec leaves `v_mov_b32_e32` without 8 more wait states after `v_mfma_f64_16x16x4_f64` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000*4
; RUN-ARG: b = 0x3ff0000000000000
; RUN-ARG: c = 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x double> %a, double %b, double %c) #0 {
entry:
  %opaque = call <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double %c, double %b, <4 x double> %a, i32 0, i32 0, i32 0)
  %extractelement = extractelement <4 x double> %opaque, i32 1
  store double %extractelement, ptr addrspace(1) %out
  ret void
}

declare <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double, double, <4 x double>, i32, i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
