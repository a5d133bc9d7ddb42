; O0 stores 0xffc00001 (-qNaN(0x1)), O2 stores 0xffc00001 (-qNaN(0x1)), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fsub = fsub float 0.0, %a
  %fcmp = fcmp ole float %fsub, 1.0
  %select = select i1 %fcmp, float %fsub, float 1.0
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
