; O2 stores 0xbf800000 (-1.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*3
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000*2, 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, <3 x float> %b) #0 {
entry:
  %maximumnum = call <3 x float> @llvm.maximumnum.v3f32(<3 x float> %b, <3 x float> <float -0.0, float -0.0, float -0.0>)
  %minimumnum = call <3 x float> @llvm.minimumnum.v3f32(<3 x float> %maximumnum, <3 x float> <float 1.0, float 1.0, float 1.0>)
  %insertelement = insertelement <3 x float> %minimumnum, float %a, i32 1
  %fneg = fneg <3 x float> %insertelement
  store <3 x float> %fneg, ptr addrspace(1) %out
  ret void
}

declare <3 x float> @llvm.maximumnum.v3f32(<3 x float>, <3 x float>)
declare <3 x float> @llvm.minimumnum.v3f32(<3 x float>, <3 x float>)

attributes #0 = { "target-cpu"="gfx950" }
