; O0 stores 0x0000000000000000 (+0.0), O2 stores 0x0000000000000000 (+0.0), which is not allowed; the reference is 0x380fc00000000000 (+1.1663108012064884e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*2
; RUN-ARG: a = 0x007f
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, float %b, float %c) #0 {
entry:
  %fdiv = fdiv float %b, %c
  %fpext = fpext float %fdiv to double
  store double %fpext, ptr addrspace(1) %out
  %fpext1 = fpext bfloat %a to double
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store double %fpext1, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
