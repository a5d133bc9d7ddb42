; Wrong value from `llvm.amdgcn.fcmp.f32` at O0 and O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %named.wave = call i32 @llvm.amdgcn.fcmp.f32(float %a, float %b, i32 6)
  store i32 %named.wave, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.fcmp.f32(float, float, i32)

attributes #0 = { "target-cpu"="gfx942" }
