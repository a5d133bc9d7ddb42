; O2 stores 0x0000000000000000 (+0.0), which is not allowed; the reference is 0x8000000000000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %a, float %a)
  %fpext = fpext float %fmul.legacy to double
  %fsub = fsub double -0.0, %fpext
  store double %fsub, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx950" }
