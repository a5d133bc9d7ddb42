; Wrong sign of zero because EarlyCSEPass rewrites `fadd(x, 0.0) -> x`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x8001
; RUN-ARG: b = 0x3f00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b) #0 {
entry:
  %fmul = fmul contract bfloat %b, %a
  %fadd = fadd contract bfloat 0.0, %fmul
  %fadd1 = fadd bfloat %fadd, 0.0
  store bfloat %fadd1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
