; Wrong choice between a NaN and a number because InstCombinePass rewrites `fneg ninf nsz(fad... -> fsub ninf nsz(-in...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fadd = fadd float %a, 0x7FF0000000000000
  %fneg = fneg ninf nsz float %fadd
  store float %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
