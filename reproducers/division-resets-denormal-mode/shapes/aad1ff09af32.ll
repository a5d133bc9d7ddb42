; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00fffffe (+2.35098842e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: out1 = float 0x00000000
; RUN-ARG: a = 0x3f800000*4
; RUN-ARG: b = 0x3f800000*4
; RUN-ARG: c = 0x007fffff
; RUN-ARG: d = 0x40000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, <4 x float> %a, <4 x float> %b, float %c, float %d) #0 {
entry:
  %fdiv = fdiv <4 x float> %a, %b
  store <4 x float> %fdiv, ptr addrspace(1) %out
  %fmul = fmul float %c, %d
  store float %fmul, ptr addrspace(1) %out1
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
