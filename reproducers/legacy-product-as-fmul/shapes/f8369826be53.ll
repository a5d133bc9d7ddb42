; O2 stores 0x40100001 (+2.25000024), which is not allowed; the reference is 0x40100002 (+2.25000048)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %a, float 1.5)
  %fmul.legacy1 = call reassoc float @llvm.amdgcn.fmul.legacy(float %fmul.legacy, float 1.5)
  store float %fmul.legacy1, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx950" }
