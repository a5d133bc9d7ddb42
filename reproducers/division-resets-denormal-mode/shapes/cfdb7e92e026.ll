; O0 stores 0x80000000 (-0.0), O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x80000004 (-5.60519386e-45)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: out1 = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x81800001
; RUN-ARG: d = 0x81800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, float %a, float %b, float %c, float %d) #0 {
entry:
  %fdiv = fdiv float %b, %a
  store float %fdiv, ptr addrspace(1) %out
  %fsub = fsub float %c, %d
  store float %fsub, ptr addrspace(1) %out1
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
