; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x03ff (+6.09755516e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x0
; RUN-ARG: b = 0x03ff
; RUN-ARG: c = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, half %b, half %c) #0 {
entry:
  %fmul = fmul half %b, %c
  %select = select nnan i1 %a, half %fmul, half %b
  store half %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
