; O0 stores 0x3f800000 (+1.0), O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0xbf7ffffc (-0.999999762)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: out1 = float 0x00000000
; RUN-ARG: a = 0xff000000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x007fffff
; RUN-ARG: d = 0x3f800000*2
; RUN-ARG: e = 0x3f800000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, float %a, float %b, float %c, <2 x float> %d, <2 x float> %e) #0 {
entry:
  %fdiv = fdiv <2 x float> %d, %e
  store <2 x float> %fdiv, ptr addrspace(1) %out
  %fma = call float @llvm.fma.f32(float %c, float %a, float %b)
  store float %fma, ptr addrspace(1) %out1
  ret void
}

declare float @llvm.fma.f32(float, float, float)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
