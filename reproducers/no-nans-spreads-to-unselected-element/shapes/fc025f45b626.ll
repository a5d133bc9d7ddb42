; Wrong choice between a NaN and a number because amdgpu-isel rewrites `fmaximumnum(x, y) -> fcanonicalize, fmaxnum_ieee`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*8
; RUN-ARG: a = 0x3f800000*3, 0x7f800001
; RUN-ARG: b = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x float> %a, <4 x float> %b) #0 {
entry:
  %fcmp = fcmp nnan ole <4 x float> %a, <float 1.0, float 1.0, float 1.0, float 1.0>
  %sext = sext <4 x i1> %fcmp to <4 x i32>
  store <4 x i32> %sext, ptr addrspace(1) %out
  %fcmp1 = fcmp ole <4 x float> %a, %a
  %select = select <4 x i1> %fcmp1, <4 x float> <float 1.0, float 1.0, float 1.0, float 1.0>, <4 x float> %a
  %maximumnum = call <4 x float> @llvm.maximumnum.v4f32(<4 x float> %select, <4 x float> %b)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <4 x float> %maximumnum, ptr addrspace(1) %out.at
  ret void
}

declare <4 x float> @llvm.maximumnum.v4f32(<4 x float>, <4 x float>)

attributes #0 = { "target-cpu"="gfx950" }
