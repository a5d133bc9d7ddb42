; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x80000000 (-0.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*16
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul = fmul float %a, %b
  %maxnum = call float @llvm.maxnum.f32(float %fmul, float 0.0)
  %minnum = call float @llvm.minnum.f32(float %maxnum, float -0.0)
  store float %minnum, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 32
  store <8 x float> <float 0xFFF0000000000000, float 0x7FF0000000000000, float -0.0, float 65520.0, float 0x3FF0300020000000, float 0xFFF0000000000000, float 0xFFF0000020000000, float 0xFFF8000000000000>, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx1100" }
