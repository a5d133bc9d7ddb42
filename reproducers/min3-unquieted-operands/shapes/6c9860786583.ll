; O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0x40000000 (+2.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0x40000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp ult float %a, 1.0
  %select = select i1 %fcmp, float 1.0, float %a
  %maxnum = call float @llvm.maxnum.f32(float %b, float %select)
  store float %maxnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maxnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
