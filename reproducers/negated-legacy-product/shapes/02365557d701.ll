; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x80000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %a, float %b)
  %fdiv = fdiv float %fmul.legacy, -1.0
  store float %fdiv, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx950" }
