; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xff800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fadd = fadd float %a, 0x7FF0000000000000
  %fsub = fsub ninf nsz float 0.0, %fadd
  store float %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
