; O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x80000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fmul = fmul nnan float %a, 0.0
  %sqrt = call nsz float @llvm.sqrt.f32(float %fmul)
  %fabs = call float @llvm.fabs.f32(float %sqrt)
  store float %fabs, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fabs.f32(float)
declare float @llvm.sqrt.f32(float)

attributes #0 = { "target-cpu"="gfx950" }
