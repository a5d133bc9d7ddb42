; O0 stores 0x8000 (-0.0), O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8001 (-5.96046448e-08)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xb3a08000, 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a) #0 {
entry:
  %fptrunc = fptrunc <2 x float> %a to <2 x half>
  store <2 x half> %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx1201" }
