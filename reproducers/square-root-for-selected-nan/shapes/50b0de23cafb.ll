; O0 stores 0xffc00000 (-qNaN), O2 stores 0xffc00000 (-qNaN), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xbf800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %sqrt = call float @llvm.sqrt.f32(float %a)
  %fcmp = fcmp ult float %a, 0.0
  %select = select i1 %fcmp, float 0x7FF8000000000000, float %sqrt
  store float %select, ptr addrspace(1) %out
  ret void
}

declare float @llvm.sqrt.f32(float)

attributes #0 = { "target-cpu"="gfx950" }
