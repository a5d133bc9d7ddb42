; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x7fffffff
; RUN-ARG: b = 0x3ff0000000000000
; RUN-ARG: c = 0x00000001*2
; RUN-ARG: d = 0x00000001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, double %b, <2 x i32> %c, <2 x i32> %d) #0 {
entry:
  switch i32 %a, label %block [
    i32 1, label %block1
    i32 2, label %block2
  ]

block:
  %bitcast = bitcast double %b to <2 x i32>
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi <2 x i32> [ %bitcast, %block ], [ %d, %block1 ], [ %c, %block2 ]
  store <2 x i32> %phi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
