; Wrong choice between a NaN and a number because amdgpu-isel rewrites `fminimum(x, 1) -> fminnum_ieee`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*8
; RUN-ARG: a = 0x3f800000*4
; RUN-ARG: b = 0x3f800000*3, 0x7fc00000
; RUN-ARG: c = 0x3f800000*4
; RUN-ARG: d = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x float> %a, <4 x float> %b, <4 x float> %c, <4 x float> %d) #0 {
entry:
  %select = select nnan <4 x i1> <i1 true, i1 true, i1 false, i1 true>, <4 x float> %a, <4 x float> %b
  store <4 x float> %select, ptr addrspace(1) %out
  %fcmp = fcmp ugt <4 x float> %d, %c
  %select1 = select <4 x i1> %fcmp, <4 x float> <float 1.0, float 1.0, float 1.0, float 1.0>, <4 x float> %b
  %minimum = call <4 x float> @llvm.minimum.v4f32(<4 x float> %select1, <4 x float> <float 1.0, float 1.0, float 1.0, float 1.0>)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <4 x float> %minimum, ptr addrspace(1) %out.at
  ret void
}

declare <4 x float> @llvm.minimum.v4f32(<4 x float>, <4 x float>)

attributes #0 = { "target-cpu"="gfx1100" }
