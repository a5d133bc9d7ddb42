; O2 stores 0x33c00000 (+8.94069672e-08), which is not allowed; the reference is 0x34000000 (+1.1920929e-07)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3fc00000
; RUN-ARG: b = 0xbf7fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fsub = fsub float -0.0, %b
  %fmul = fmul float %a, %fsub
  %fsub1 = fsub contract float %a, %fmul
  store float %fsub1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
