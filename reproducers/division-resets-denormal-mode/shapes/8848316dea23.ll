; O0 stores 0x0000000000000000 (+0.0), O2 stores 0x0000000000000000 (+0.0), which is not allowed; the reference is 0x380fc00000000000 (+1.1663108012064884e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x007f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, bfloat %c) #0 {
entry:
  %fdiv = fdiv float %b, %a
  %fpext = fpext bfloat %c to double
  store float %fdiv, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store double %fpext, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
