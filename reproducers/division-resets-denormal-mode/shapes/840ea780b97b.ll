; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00003afa (+2.11568042e-41)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0xa375be84
; RUN-ARG: c = 0x97f5be85
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %fdiv = fdiv float %a, %a
  store float %fdiv, ptr addrspace(1) %out
  %fmul = fmul float %c, %b
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fmul, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
