; O0 stores 0x3c00 (+1.0), which is not allowed; the reference is 0x7c00 (+inf)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x00000003
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00
; RUN-ARG: d = 0x7c00, 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, half %b, half %c, <3 x half> %d) #0 {
entry:
  switch i32 %a, label %block [
    i32 2, label %block1
    i32 0, label %block2
  ]

block:
  %extractelement = extractelement <3 x half> %d, i32 0
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi half [ %extractelement, %block ], [ %c, %block1 ], [ %b, %block2 ]
  store half %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
