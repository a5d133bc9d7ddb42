; O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0xbf800000
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %minnum = call float @llvm.minnum.f32(float %a, float %c)
  %fmed3 = call float @llvm.amdgcn.fmed3.f32(float %b, float %minnum, float 0x7FF8000000000000)
  store float %fmed3, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
