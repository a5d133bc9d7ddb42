; Wrong value because InstCombinePass rewrites `select nsz(fcmp oge(x, -0.0), x, 0.0) -> select(fcmp ogt(x, 0.0), x, 0.0)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x007f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fcmp = fcmp oge bfloat %a, -0.0
  %select = select nsz i1 %fcmp, bfloat %a, bfloat 0.0
  store bfloat %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx90a" }
