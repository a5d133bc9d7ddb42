; Assertion `BitWidth == Range.getBitWidth() && "Known bit width must match range bit width!"' failed.
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: a = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(i8 range(i8 0, -128) %a) #0 {
entry:
  %zext = zext i8 %a to i32
  switch i32 %zext, label %block [
    i32 3, label %block1
    i32 0, label %block2
  ]

block:
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
