; O0 stores 0xbff0000000000000 (-1.0), which is not allowed; the reference is 0x3ff0000000000000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0x00000003
; RUN-ARG: c = 0xbff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, i32 %b, double %c) #0 {
entry:
  switch i32 %b, label %block [
    i32 0, label %block1
    i32 2, label %block2
  ]

block:
  %fabs = call double @llvm.fabs.f64(double %c)
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi double [ %fabs, %block ], [ %a, %block1 ], [ %c, %block2 ]
  store double %phi, ptr addrspace(1) %out
  ret void
}

declare double @llvm.fabs.f64(double)

attributes #0 = { "target-cpu"="gfx950" }
