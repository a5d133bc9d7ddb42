; Wrong choice between a NaN and a number because amdgpu-codegenprepare rewrites `minnum(fsub(x, floor... -> fract nnan(x)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float nofpclass(3) %a) #0 {
entry:
  %floor = call float @llvm.floor.f32(float %a)
  %fsub = fsub float %a, %floor
  %minnum = call float @llvm.minnum.f32(float %fsub, float 0x3FEFFFFFE0000000)
  store float %minnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.floor.f32(float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx942" }
