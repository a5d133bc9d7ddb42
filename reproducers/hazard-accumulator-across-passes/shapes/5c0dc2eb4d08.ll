; in the O0 code, `v_mfma_f32_16x16x4_f32 a[0:3], v1, v2, a[0:3]` at assembly line 29 needs 2 more wait states after `v_mfma_f32_16x16x32_f16 a[0:3], v[2:5], v[6:9], a[0:3]` at line 25
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x3c00*8
; RUN-ARG: b = 0x3c00*8
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x half> %a, <8 x half> %b, float %c, <4 x float> %d) #0 {
entry:
  %opaque = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.f16(<8 x half> %b, <8 x half> %a, <4 x float> %d, i32 0, i32 0, i32 0)
  %opaque1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %c, float %c, <4 x float> %opaque, i32 0, i32 0, i32 0)
  store <4 x float> %opaque1, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.f16(<8 x half>, <8 x half>, <4 x float>, i32, i32, i32)
declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float, float, <4 x float>, i32, i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
