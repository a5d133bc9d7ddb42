; post-RA-hazard-rec leaves `v_accvgpr_read_b32` without 1 more wait state after `scratch_store_dwordx4` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*24
; RUN-ARG: a = half 0x3c00*8
; RUN-ARG: b = float 0x3f800000*8
; RUN-ARG: c = 0x3c00*8
; RUN-ARG: d = half 0x3c00*8
; RUN-ARG: e = 0x0
; RUN-ARG: f = 0x1
; RUN-ARG: g = i32 0x00000001*8
; RUN-ARG: h = 0x00000001
; RUN-ARG: a1 = half 0x3c00*8
; RUN-ARG: b1 = float 0x3f800000*8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, <8 x half> %c, ptr addrspace(1) %d, i1 %e, i1 %f, ptr addrspace(1) %g, i32 %h, ptr addrspace(1) %a1, ptr addrspace(1) %b1) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b1.at = getelementptr <8 x float>, ptr addrspace(1) %b1, i32 %lane
  %b1.value = load <8 x float>, ptr addrspace(1) %b1.at
  %a1.at = getelementptr <8 x half>, ptr addrspace(1) %a1, i32 %lane
  %a1.value = load <8 x half>, ptr addrspace(1) %a1.at
  %g.at = getelementptr <8 x i32>, ptr addrspace(1) %g, i32 %lane
  %g.value = load <8 x i32>, ptr addrspace(1) %g.at
  %a.at = getelementptr <8 x half>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <8 x half>, ptr addrspace(1) %a.at
  %b.at = getelementptr <8 x float>, ptr addrspace(1) %b, i32 %lane
  %b.value = load <8 x float>, ptr addrspace(1) %b.at
  %d.at = getelementptr <8 x half>, ptr addrspace(1) %d, i32 %lane
  %d.value = load <8 x half>, ptr addrspace(1) %d.at
  switch i32 %h, label %block [
    i32 2, label %block3
    i32 3, label %block4
  ]

block:
  br label %block1

block1:
  br i1 %e, label %block1, label %block2

block2:
  br label %block5

block3:
  br label %block5

block4:
  br label %block5

block5:
  %phi = phi <8 x half> [ %a1.value, %block2 ], [ %a.value, %block3 ], [ %c, %block4 ]
  %fsub = fsub <8 x half> %phi, %d.value
  br i1 %f, label %block6, label %block7

block6:
  br label %block8

block7:
  br label %block8

block8:
  %phi1 = phi <8 x float> [ %b.value, %block6 ], [ %b1.value, %block7 ]
  store <8 x i32> %g.value, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 32
  store <8 x half> %fsub, ptr addrspace(1) %out.at
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 64
  store <8 x float> %phi1, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
