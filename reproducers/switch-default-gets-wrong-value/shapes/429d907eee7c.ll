; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00000000, 0x00000001
; RUN-ARG: b = 0x00000003
; RUN-ARG: c = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i32> %a, i32 %b, i32 %c) #0 {
entry:
  switch i32 %b, label %block [
    i32 2, label %block1
    i32 1, label %block2
  ]

block:
  %extractelement = extractelement <2 x i32> %a, i32 0
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi i32 [ %extractelement, %block ], [ %c, %block1 ], [ %c, %block2 ]
  store i32 %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
