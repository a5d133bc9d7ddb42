; O2 stores 0x7fc00001 (+qNaN(0x1)), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x7f800001, 0x3f800000
; RUN-ARG: b = 0x3f800000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a, <2 x float> %b) #0 {
entry:
  %minimumnum = call <2 x float> @llvm.minimumnum.v2f32(<2 x float> %a, <2 x float> %b)
  %maximum = call <2 x float> @llvm.maximum.v2f32(<2 x float> %minimumnum, <2 x float> <float 0xFFF0000000000000, float 0xFFF8000000000000>)
  %minimumnum1 = call <2 x float> @llvm.minimumnum.v2f32(<2 x float> %maximum, <2 x float> %a)
  store <2 x float> %minimumnum1, ptr addrspace(1) %out
  ret void
}

declare <2 x float> @llvm.maximum.v2f32(<2 x float>, <2 x float>)
declare <2 x float> @llvm.minimumnum.v2f32(<2 x float>, <2 x float>)

attributes #0 = { "target-cpu"="gfx90a" }
