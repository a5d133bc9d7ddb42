; Wrong choice between a NaN and a number because InstCombinePass rewrites `fmed3(x, y, sNaN(0x1)) -> qNaN(0x1)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmed3 = call float @llvm.amdgcn.fmed3.f32(float %a, float %b, float 0x7FF0000020000000)
  store float %fmed3, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx1201" }
