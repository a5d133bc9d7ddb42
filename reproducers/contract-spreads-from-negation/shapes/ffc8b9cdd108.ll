; Wrong value because InstCombinePass rewrites `fneg arcp(fdiv(x, y)) -> fdiv arcp(fneg arcp(x), y)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3e00
; RUN-ARG: b = 0x4500
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fdiv = fdiv half %b, %a
  %fneg = fneg arcp half %fdiv
  store half %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
