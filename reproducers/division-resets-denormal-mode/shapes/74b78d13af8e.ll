; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x807fffff (-1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: out1 = float 0x00000000
; RUN-ARG: a = 0x00000000
; RUN-ARG: b = 0x007fffff
; RUN-ARG: c = 0x3f800000*4
; RUN-ARG: d = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, float %a, float %b, <4 x float> %c, <4 x float> %d) #0 {
entry:
  %fdiv = fdiv <4 x float> %d, %c
  store <4 x float> %fdiv, ptr addrspace(1) %out
  %fsub = fsub float %a, %b
  store float %fsub, ptr addrspace(1) %out1
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
