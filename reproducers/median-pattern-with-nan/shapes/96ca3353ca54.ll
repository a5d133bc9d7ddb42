; O0 stores 0x3f800000 (+1.0), O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0x7f800000 (+inf)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %minnum = call float @llvm.minnum.f32(float %a, float 0x7FF0000000000000)
  %maxnum = call float @llvm.maxnum.f32(float %a, float 0x7FF0000000000000)
  %minnum1 = call float @llvm.minnum.f32(float %maxnum, float %b)
  %maxnum1 = call float @llvm.maxnum.f32(float %minnum, float %minnum1)
  store float %maxnum1, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
