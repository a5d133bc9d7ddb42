; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00000001 (+1.40129846e-45)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x80800000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0xb4001000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c, float %d) #0 {
entry:
  %fdiv = fdiv float %c, %b
  store float %fdiv, ptr addrspace(1) %out
  %fmul = fmul float %a, %d
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fmul, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
