; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fsub = fsub float 0x7FF0000000000000, %b
  %fsub1 = fsub ninf nsz float %a, %fsub
  store float %fsub1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
