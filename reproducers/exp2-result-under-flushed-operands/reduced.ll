; Inaccurate `llvm.exp2.f32` at O0 and O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xc3000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %opaque = call float @llvm.exp2.f32(float %a)
  store float %opaque, ptr addrspace(1) %out
  ret void
}

declare float @llvm.exp2.f32(float)

attributes #0 = { "denormal-fp-math-f32"="ieee,preserve-sign" "target-cpu"="gfx942" }
