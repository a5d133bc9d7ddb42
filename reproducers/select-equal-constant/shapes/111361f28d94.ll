; O2 stores 0x7fc00000 (+qNaN), which is not allowed; the reference is 0x43800000 (+256.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fcmp = fcmp one float %a, 256.0
  br i1 %fcmp, label %block, label %block1

block:
  br label %block2

block1:
  br label %block2

block2:
  %phi = phi float [ %a, %block ], [ -256.0, %block1 ]
  %fadd = fadd float %phi, 512.0
  store float %fadd, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
