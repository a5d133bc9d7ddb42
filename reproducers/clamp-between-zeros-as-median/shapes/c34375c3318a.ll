; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x80000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a) #0 {
entry:
  %maximumnum = call <2 x float> @llvm.maximumnum.v2f32(<2 x float> %a, <2 x float> zeroinitializer)
  %minimumnum = call <2 x float> @llvm.minimumnum.v2f32(<2 x float> %maximumnum, <2 x float> <float -0.0, float -0.0>)
  store <2 x float> %minimumnum, ptr addrspace(1) %out
  ret void
}

declare <2 x float> @llvm.maximumnum.v2f32(<2 x float>, <2 x float>)
declare <2 x float> @llvm.minimumnum.v2f32(<2 x float>, <2 x float>)

attributes #0 = { "target-cpu"="gfx950" }
