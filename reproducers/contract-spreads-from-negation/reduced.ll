; Wrong value because InstCombinePass rewrites `fneg contract(fmul(x, y)) -> fmul contract(x, fneg contract(y))`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3e00
; RUN-ARG: b = 0x2e66
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fmul = fmul half %a, %b
  %fmul1 = fmul contract half %fmul, -1.0
  %fsub = fsub contract half %fmul1, %b
  store half %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
