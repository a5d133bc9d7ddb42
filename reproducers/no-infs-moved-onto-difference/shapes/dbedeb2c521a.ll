; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0xffc00000 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fsub = fsub float %a, 0x7FF0000000000000
  %fneg = fneg ninf nsz float %fsub
  store float %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
