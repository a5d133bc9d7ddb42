; O0 stores 0x0001 (1), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x0000
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0x0001
; RUN-ARG: d = 0x00000003
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b, i16 %c, i32 %d) #0 {
entry:
  switch i32 %d, label %block [
    i32 1, label %block1
    i32 2, label %block2
  ]

block:
  %freeze = freeze i16 %a
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi i16 [ %freeze, %block ], [ %c, %block1 ], [ %b, %block2 ]
  store i16 %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
