; post-RA-hazard-rec leaves `v_cndmask_b32_e32` without 1 more wait state after `v_cmp_ge_f16_e32` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = half 0x3c00*2
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x00000001
; RUN-ARG: e = 0x3c00
; RUN-ARG: f = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, ptr addrspace(1) %b, i32 %c, i32 %d, half %e, half %f) #0 {
entry:
  %b.at = getelementptr half, ptr addrspace(1) %b, i32 %d
  %b.value = load half, ptr addrspace(1) %b.at
  %fcmp = fcmp oge half %a, %b.value
  br i1 %fcmp, label %block, label %block1

block:
  br label %block2

block1:
  br label %block2

block2:
  %phi = phi half [ %b.value, %block ], [ %e, %block1 ]
  %and = and i32 %c, 3
  switch i32 %and, label %block3 [
    i32 1, label %block4
    i32 3, label %block5
  ]

block3:
  br label %block6

block4:
  br label %block6

block5:
  br label %block6

block6:
  %phi1 = phi half [ %phi, %block3 ], [ %f, %block4 ], [ %a, %block5 ]
  %fcmp1 = fcmp ueq half %phi, %phi1
  %zext = zext i1 %fcmp1 to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
