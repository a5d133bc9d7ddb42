; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x007fffff (+1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xbf800000
; RUN-ARG: b = 0x007fffff
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %fcmp = fcmp oge float %a, %b
  %select = select nnan i1 %fcmp, float %a, float %b
  %copysign = call float @llvm.copysign.f32(float %select, float %c)
  store float %copysign, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx1201" }
