; O2 stores 0xffc00000 (-qNaN), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xff800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %minnum = call float @llvm.minnum.f32(float 1.0, float %a)
  %fabs = call float @llvm.fabs.f32(float %minnum)
  %fneg = fneg float %fabs
  %fmul = fmul float %fneg, -0.0
  %fabs1 = call float @llvm.fabs.f32(float %fmul)
  store float %fabs1, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fabs.f32(float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
