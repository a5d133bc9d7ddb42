; O0 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x00000003
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x00000000, 0x3f800000
; RUN-ARG: d = 0x3f800000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, float %b, <2 x float> %c, <2 x float> %d) #0 {
entry:
  switch i32 %a, label %block [
    i32 0, label %block1
    i32 2, label %block2
  ]

block:
  %insertelement = insertelement <2 x float> %c, float %b, i32 1
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi <2 x float> [ %insertelement, %block ], [ %c, %block1 ], [ %d, %block2 ]
  store <2 x float> %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
