; O2 stores 0x40000000 (+2.0), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x40000000
; RUN-ARG: b = 0x7f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp ogt float 1.0, %b
  %select = select i1 %fcmp, float %b, float 1.0
  %fmed3 = call float @llvm.amdgcn.fmed3.f32(float 0xFFF0000000000000, float %select, float %a)
  store float %fmed3, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx950" }
