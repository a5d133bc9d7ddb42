; Wrong value from `and` + `phi` + `fcmp` + `add` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 2
; RUN-ARG: out = i32 0x00000000*72
; RUN-ARG: a = i32 0x00000001, 0xffffffff
; RUN-ARG: b = float 0x3f800000*8
; RUN-ARG: c = 0x1
; RUN-ARG: d = 0x1
; RUN-ARG: e = 0x3f800000*4
; RUN-ARG: f = 0x00000001
; RUN-ARG: g = 0x00000001
; RUN-ARG: h = 0x00000001
; RUN-ARG: a1 = 0x00000003
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c, i1 %d, <4 x float> %e, i32 %f, i32 %g, i32 %h, i32 %a1) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %b.at = getelementptr <4 x float>, ptr addrspace(1) %b, i32 %lane
  %b.value = load <4 x float>, ptr addrspace(1) %b.at
  %out.at = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %lane
  switch i32 %f, label %block [
    i32 2, label %block1
    i32 3, label %block2
  ]

block:
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  br i1 %c, label %block4, label %block14

block4:
  %and = and i32 %a.value, %a1
  switch i32 3, label %block5 [
    i32 0, label %block6
    i32 3, label %block7
  ]

block5:
  br label %block8

block6:
  br label %block8

block7:
  br label %block8

block8:
  br label %block9

block9:
  %phi = phi i32 [ %g, %block8 ], [ %add, %block12 ]
  br i1 %d, label %block10, label %block11

block10:
  br label %block12

block11:
  %fcmp = fcmp ult <4 x float> %b.value, %b.value
  br label %block12

block12:
  %phi1 = phi <4 x i1> [ <i1 true, i1 true, i1 true, i1 true>, %block10 ], [ %fcmp, %block11 ]
  %add = add i32 %phi, %h
  %icmp = icmp ult i32 %phi, %and
  br i1 %icmp, label %block9, label %block13

block13:
  br label %block15

block14:
  %fcmp1 = fcmp ult <4 x float> %e, %e
  br label %block15

block15:
  %phi2 = phi <4 x i1> [ %phi1, %block13 ], [ %fcmp1, %block14 ]
  %zext = zext <4 x i1> %phi2 to <4 x i32>
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 16
  store <4 x i32> %zext, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
