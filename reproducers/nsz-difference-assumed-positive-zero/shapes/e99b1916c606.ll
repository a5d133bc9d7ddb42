; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x80000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x46000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fsub = fsub nsz float 8192.0, %a
  %fsub1 = fsub float %fsub, -0.0
  %fneg = fneg float %fsub1
  store float %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
