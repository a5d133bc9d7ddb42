; O2 stores 0x7fc00000 (+qNaN), which is not allowed; the reference is 0x3fc00000 (+1.5)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp ueq float 1.5, %b
  br i1 %fcmp, label %block, label %block1

block:
  br label %block2

block1:
  br label %block2

block2:
  %phi = phi float [ 1.5, %block ], [ %a, %block1 ]
  store float %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
