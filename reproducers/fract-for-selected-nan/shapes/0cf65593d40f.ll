; O2 stores 0x7fc00001 (+qNaN(0x1)), which is not allowed; the reference is 0x7f800001 (+sNaN(0x1))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %floor = call float @llvm.floor.f32(float %a)
  %fsub = fsub float %a, %floor
  %minimum = call float @llvm.minimum.f32(float %fsub, float 0x3FEFFFFFE0000000)
  %fcmp = fcmp uno float %a, 1.0
  %select = select i1 %fcmp, float %a, float %minimum
  store float %select, ptr addrspace(1) %out
  ret void
}

declare float @llvm.floor.f32(float)
declare float @llvm.minimum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
