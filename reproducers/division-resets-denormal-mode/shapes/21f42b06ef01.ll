; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x0021d6d2 (+3.10763438e-39)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3e875b05
; RUN-ARG: c = 0x00800040
; RUN-ARG: d = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c, float %d) #0 {
entry:
  %fdiv = fdiv float %d, %a
  store float %fdiv, ptr addrspace(1) %out
  %fmul = fmul float %b, %c
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fmul, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
