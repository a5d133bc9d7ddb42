; O0 stores 0x3ff0000000000000 (+1.0), which is not allowed; the reference is 0xbff0000000000000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*2
; RUN-ARG: a = 0x3ff0000000000000*2
; RUN-ARG: b = 0x3ff0000000000000*2
; RUN-ARG: c = 0x00000003
; RUN-ARG: d = 0x3ff0000000000000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x double> %a, <2 x double> %b, i32 %c, <2 x double> %d) #0 {
entry:
  switch i32 %c, label %block [
    i32 2, label %block1
    i32 1, label %block2
  ]

block:
  %fneg = fneg <2 x double> %d
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi <2 x double> [ %fneg, %block ], [ %b, %block1 ], [ %a, %block2 ]
  store <2 x double> %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
