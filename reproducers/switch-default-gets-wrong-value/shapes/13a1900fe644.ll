; O0 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x00000003
; RUN-ARG: c = 0x3c00
; RUN-ARG: d = 0xbc00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, i32 %b, half %c, half %d) #0 {
entry:
  switch i32 %b, label %block [
    i32 1, label %block1
    i32 2, label %block2
  ]

block:
  %freeze = freeze half %d
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi half [ %freeze, %block ], [ %c, %block1 ], [ %a, %block2 ]
  store half %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
