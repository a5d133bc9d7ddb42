; O2 stores 0xbf800000 (-1.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x7fc00000, 0x3f800000*2
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x float> %a, float %b) #0 {
entry:
  %maxnum = call <3 x float> @llvm.maxnum.v3f32(<3 x float> %a, <3 x float> <float -0.0, float -0.0, float -0.0>)
  %minnum = call <3 x float> @llvm.minnum.v3f32(<3 x float> %maxnum, <3 x float> <float 1.0, float 1.0, float 1.0>)
  %fsub = fsub <3 x float> <float -0.0, float -0.0, float -0.0>, %minnum
  store <3 x float> %fsub, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 12
  store float %b, ptr addrspace(1) %out.at
  ret void
}

declare <3 x float> @llvm.maxnum.v3f32(<3 x float>, <3 x float>)
declare <3 x float> @llvm.minnum.v3f32(<3 x float>, <3 x float>)

attributes #0 = { "target-cpu"="gfx950" }
