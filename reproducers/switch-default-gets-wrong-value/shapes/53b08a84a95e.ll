; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x00000001*3
; RUN-ARG: b = 0x00000001*3
; RUN-ARG: c = 0x00000003
; RUN-ARG: d = 0x00000001
; RUN-ARG: e = 0x00000001, 0x00000000, 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x i32> %a, <3 x i32> %b, i32 %c, i32 %d, <3 x i32> %e) #0 {
entry:
  switch i32 %c, label %block [
    i32 2, label %block1
    i32 0, label %block2
  ]

block:
  %insertelement = insertelement <3 x i32> %e, i32 %d, i32 0
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi <3 x i32> [ %insertelement, %block ], [ %b, %block1 ], [ %a, %block2 ]
  store <3 x i32> %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
