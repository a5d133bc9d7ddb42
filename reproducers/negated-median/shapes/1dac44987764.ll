; O2 stores 0xbf800000 (-1.0), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmed3 = call float @llvm.amdgcn.fmed3.f32(float -1.0, float %b, float %a)
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %fmed3, float -1.0)
  store float %fmul.legacy, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)
declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx950" }
