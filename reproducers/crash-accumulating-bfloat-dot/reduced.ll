; Crash compiling `llvm.amdgcn.fdot2c.f32.bf16` at O0, in amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f80*2
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f80*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x bfloat> %a, float %b, <2 x bfloat> %c) #0 {
entry:
  %opaque = call float @llvm.amdgcn.fdot2c.f32.bf16(<2 x bfloat> %a, <2 x bfloat> %c, float %b, i1 false)
  store float %opaque, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fdot2c.f32.bf16(<2 x bfloat>, <2 x bfloat>, float, i1)

attributes #0 = { "target-cpu"="gfx950" }
