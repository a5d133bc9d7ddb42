; Wrong choice between a NaN and a number because amdgpu-isel rewrites `fadd(-0, x) -> x`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %round = call float @llvm.round.f32(float -0.0)
  %fadd = fadd float %round, %a
  %maximumnum = call float @llvm.maximumnum.f32(float %round, float %fadd)
  store float %maximumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maximumnum.f32(float, float)
declare float @llvm.round.f32(float)

attributes #0 = { "target-cpu"="gfx950" }
