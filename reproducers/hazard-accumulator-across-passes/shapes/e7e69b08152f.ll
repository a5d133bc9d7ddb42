; in the O0 code, `v_mfma_f32_4x4x4_16b_f16 a[0:3], v[2:3], v[4:5], a[0:3] cbsz:1 blgp:4` at assembly line 26 needs 2 more wait states after `v_mfma_f32_16x16x16_f16 a[0:3], v[2:3], v[4:5], a[0:3]` at line 22
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x3c00*4
; RUN-ARG: b = 0x3c00*4
; RUN-ARG: c = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x half> %a, <4 x half> %b, <4 x float> %c) #0 {
entry:
  %opaque = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %b, <4 x float> %c, i32 0, i32 0, i32 0)
  %opaque1 = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %b, <4 x half> %a, <4 x float> %opaque, i32 1, i32 0, i32 4)
  store <4 x float> %opaque1, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half>, <4 x half>, <4 x float>, i32, i32, i32)
declare <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half>, <4 x half>, <4 x float>, i32, i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
