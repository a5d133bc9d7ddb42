; in the O0 code, `v_mfma_f32_16x16x16_bf16 a[0:3], v[2:3], v[4:5], a[0:3]` at assembly line 29 needs 4 more wait states after `v_mfma_f32_16x16x4_f32 a[0:3], v1, v2, a[0:3]` at line 25
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000*4
; RUN-ARG: d = 0x0001*4
; RUN-ARG: e = 0x0001*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, <4 x float> %c, <4 x i16> %d, <4 x i16> %e) #0 {
entry:
  %opaque = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %a, float %b, <4 x float> %c, i32 0, i32 0, i32 0)
  %opaque1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16bf16.1k(<4 x i16> %d, <4 x i16> %e, <4 x float> %opaque, i32 0, i32 0, i32 0)
  store <4 x float> %opaque1, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x16bf16.1k(<4 x i16>, <4 x i16>, <4 x float>, i32, i32, i32)
declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float, float, <4 x float>, i32, i32, i32)

attributes #0 = { "target-cpu"="gfx942" }
