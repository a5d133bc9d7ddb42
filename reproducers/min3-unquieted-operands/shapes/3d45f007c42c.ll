; O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0xff800000 (-inf)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xff800000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x7f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %fmed3 = call float @llvm.amdgcn.fmed3.f32(float %a, float %b, float 0x7FF8000000000000)
  %minnum = call float @llvm.minnum.f32(float %c, float %fmed3)
  store float %minnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx90a" }
