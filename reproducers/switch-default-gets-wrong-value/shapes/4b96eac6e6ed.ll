; O0 stores 0x3ff0000000000000 (+1.0), which is not allowed; the reference is 0xbff0000000000000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*2
; RUN-ARG: a = 0x3ff0000000000000*2
; RUN-ARG: b = 0x00000003
; RUN-ARG: c = 0x3ff0000000000000
; RUN-ARG: d = 0xbff0000000000000, 0x3ff0000000000000
; RUN-ARG: e = 0x3ff0000000000000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x double> %a, i32 %b, double %c, <2 x double> %d, <2 x double> %e) #0 {
entry:
  switch i32 %b, label %block [
    i32 0, label %block1
    i32 2, label %block2
  ]

block:
  %insertelement = insertelement <2 x double> %d, double %c, i32 1
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi <2 x double> [ %insertelement, %block ], [ %e, %block1 ], [ %a, %block2 ]
  store <2 x double> %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
