; Wrong value because amdgpu-isel rewrites `select(fcmp olt(x, -1.0), x, -1.0) -> nothing`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp ogt float -1.0, %a
  %select = select i1 %fcmp, float %a, float -1.0
  %minnum = call float @llvm.minnum.f32(float %select, float %b)
  store float %minnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
