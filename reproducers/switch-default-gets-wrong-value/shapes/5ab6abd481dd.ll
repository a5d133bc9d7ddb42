; O0 stores 0x3ff0000000000000 (+1.0), which is not allowed; the reference is 0xbff0000000000000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x00000003
; RUN-ARG: b = 0x3ff0000000000000
; RUN-ARG: c = 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, double %b, double %c) #0 {
entry:
  switch i32 %a, label %block [
    i32 1, label %block1
    i32 2, label %block2
  ]

block:
  %fneg = fneg double %b
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi double [ %fneg, %block ], [ %c, %block1 ], [ %c, %block2 ]
  store double %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
