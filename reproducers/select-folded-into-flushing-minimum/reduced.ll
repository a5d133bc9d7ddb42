; Wrong value because InstCombinePass rewrites `select nnan nsz(fcmp oge(x, y), y, x) -> minnum nsz(x, y)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x007f
; RUN-ARG: b = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b) #0 {
entry:
  %fcmp = fcmp oge bfloat %a, %b
  %select = select nnan nsz i1 %fcmp, bfloat %b, bfloat %a
  store bfloat %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
