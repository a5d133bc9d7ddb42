; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x807f (-1.1663108e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x0000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x807f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, float %b, float %c, bfloat %d) #0 {
entry:
  %fdiv = fdiv float %b, %c
  store float %fdiv, ptr addrspace(1) %out
  %fadd = fadd bfloat %a, %d
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store bfloat %fadd, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
