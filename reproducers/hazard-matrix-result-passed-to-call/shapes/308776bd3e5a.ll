; in the O2 code, `v_mov_b32_e32 v0, v3` at assembly line 8 needs 2 more wait states after `v_mfma_f32_4x4x1_16b_f32 v[0:3], v5, v6, v[0:3]` at line 43
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, <4 x float> %c) #0 {
entry:
  %opaque = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %b, <4 x float> %c, i32 0, i32 0, i32 0)
  %call = call float @helper2(<4 x float> %opaque)
  store float %call, ptr addrspace(1) %out
  ret void
}

define internal float @helper2(<4 x float> %v86) #1 {
entry:
  %v87 = extractelement <4 x float> %v86, i32 3
  ret float %v87
}

declare <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float, float, <4 x float>, i32, i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
attributes #1 = { convergent noinline "target-cpu"="gfx950" }
