; Wrong sign of zero because EarlyCSEPass rewrites `fsub(x, -0.0) -> x`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x1a000000
; RUN-ARG: b = 0x80000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fma = call float @llvm.fma.f32(float %a, float %a, float %b)
  %fsub = fsub float %fma, -0.0
  store float %fsub, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fma.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx950" }
