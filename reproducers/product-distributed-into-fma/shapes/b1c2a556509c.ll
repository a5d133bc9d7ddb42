; O0 stores 0xcdc0 (-23.0), O2 stores 0xcdc0 (-23.0), which is not allowed; the reference is 0xcdbf (-22.984375)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x4552
; RUN-ARG: b = 0x4552
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fsub = fsub ninf half 1.0, %b
  %fmul = fmul half %a, %fsub
  store half %fmul, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
