; O0 stores 0xbeef (-16657), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*4
; RUN-ARG: a = 0x0001*4
; RUN-ARG: b = 0x00000003
; RUN-ARG: c = 0x0000000000000001*4
; RUN-ARG: d = 0x00000001*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x i16> %a, i32 %b, <4 x i64> %c, <4 x i32> %d) #0 {
entry:
  switch i32 %b, label %block [
    i32 0, label %block1
    i32 2, label %block2
  ]

block:
  %trunc = trunc <4 x i64> %c to <4 x i16>
  br label %block3

block1:
  br label %block3

block2:
  %trunc1 = trunc <4 x i32> %d to <4 x i16>
  br label %block3

block3:
  %phi = phi <4 x i16> [ %trunc, %block ], [ %a, %block1 ], [ %trunc1, %block2 ]
  store <4 x i16> %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
