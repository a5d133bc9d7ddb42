; Wrong choice between a NaN and a number from `llvm.fma` + `fptrunc` at O2, after si-fold-operands
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fma = call float @llvm.fma.f32(float 0x379FFFE000000000, float %a, float %b)
  %fptrunc = fptrunc float %fma to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fma.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx950" }
