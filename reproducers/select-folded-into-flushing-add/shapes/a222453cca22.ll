; O2 stores 0x0000000000000000 (+0.0), which is not allowed; the reference is 0x000fffffffffffff (+2.225073858507201e-308)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x3ff0000000000000
; RUN-ARG: c = 0x000fffffffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, double %b, double %c) #0 {
entry:
  %fadd = fadd double %b, %c
  %select = select nnan i1 %a, double %c, double %fadd
  store double %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
