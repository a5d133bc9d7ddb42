; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x008b (+8.28504562e-06)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x0845, 0x3c00*7
; RUN-ARG: b = 0x07ff, 0x3c00*7
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x half> %a, <8 x half> %b) #0 {
entry:
  %fsub = fsub <8 x half> %a, %b
  store <8 x half> %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx1201" }
