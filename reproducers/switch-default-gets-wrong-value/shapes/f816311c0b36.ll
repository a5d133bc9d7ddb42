; O0 stores 0x00000001 (+1.40129846e-45), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x00000001*2
; RUN-ARG: b = 0x00000001*2
; RUN-ARG: c = 0x3f800000*2
; RUN-ARG: d = 0x00000003
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i32> %a, <2 x i32> %b, <2 x float> %c, i32 %d) #0 {
entry:
  switch i32 %d, label %block [
    i32 2, label %block1
    i32 1, label %block2
  ]

block:
  %bitcast = bitcast <2 x float> %c to <2 x i32>
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi <2 x i32> [ %bitcast, %block ], [ %a, %block1 ], [ %b, %block2 ]
  store <2 x i32> %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
