; O0 stores 0x8000 (-0.0), O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8400 (-6.10351562e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x387fe001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, float %b) #0 {
entry:
  %fptrunc = fptrunc float %b to half
  %fsub = fsub half 0.0, %fptrunc
  %fmul = fmul half %fsub, %a
  store half %fmul, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
