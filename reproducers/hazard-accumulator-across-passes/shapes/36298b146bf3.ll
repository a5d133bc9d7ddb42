; in the O0 code, `v_mfma_f32_16x16x16_f16 a[0:3], v[2:3], v[2:3], a[0:3]` at assembly line 31 needs 2 more wait states after `v_mfma_f32_4x4x4_16b_f16 a[0:3], v[2:3], v[4:5], a[0:3] blgp:6` at line 29
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = half 0x3c00*4
; RUN-ARG: b = 0x3f800000*4
; RUN-ARG: c = 0x3c00*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <4 x float> %b, <4 x half> %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <4 x half>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <4 x half>, ptr addrspace(1) %a.at
  %opaque = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %a.value, <4 x half> %c, <4 x float> %b, i32 0, i32 0, i32 6)
  %opaque1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a.value, <4 x half> %a.value, <4 x float> %opaque, i32 0, i32 0, i32 0)
  store <4 x float> %opaque1, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half>, <4 x half>, <4 x float>, i32, i32, i32)
declare <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half>, <4 x half>, <4 x float>, i32, i32, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
