; O0 stores 0xbff0000000000000 (-1.0), which is not allowed; the reference is 0x0000000000000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000*18872
; RUN-ARG: a = double 0x0000000000000000, 0x8000000000000000, 0x3ff0000000000000, 0x7ff8000000000000,
; RUN-ARG: a = 0x7ff0000000000001, 0xbff0000000000000, 0xfff8000000000001, 0xfff4000000000000,
; RUN-ARG: a = 0x4008000000000000, 0x7ff0000000000000, 0xfff0000000000000, 0x000fffffffffffff,
; RUN-ARG: a = 0x800fffffffffffff, 0x7fefffffffffffff, 0xffefffffffffffff, 0x0010000000000000,
; RUN-ARG: a = 0x8010000000000000, 0x0000000000000000, 0x8000000000000000, 0x3ff0000000000000,
; RUN-ARG: a = 0x7ff8000000000000, 0x7ff0000000000001, 0xbff0000000000000, 0xfff8000000000001,
; RUN-ARG: a = 0xfff4000000000000, 0x4008000000000000, 0x7ff0000000000000, 0xfff0000000000000,
; RUN-ARG: a = 0x000fffffffffffff, 0x800fffffffffffff, 0x7fefffffffffffff, 0xffefffffffffffff,
; RUN-ARG: a = 0x0010000000000000, 0x8010000000000000, 0x0000000000000000, 0x8000000000000000,
; RUN-ARG: a = 0x3ff0000000000000, 0x7ff8000000000000, 0x7ff0000000000001, 0xbff0000000000000,
; RUN-ARG: a = 0xfff8000000000001, 0xfff4000000000000, 0x4008000000000000, 0x7ff0000000000000,
; RUN-ARG: a = 0xfff0000000000000, 0x000fffffffffffff, 0x800fffffffffffff, 0x7fefffffffffffff,
; RUN-ARG: a = 0xffefffffffffffff, 0x0010000000000000, 0x8010000000000000, 0x0000000000000000,
; RUN-ARG: a = 0x8000000000000000, 0x3ff0000000000000, 0x7ff8000000000000, 0x7ff0000000000001,
; RUN-ARG: a = 0xbff0000000000000, 0xfff8000000000001, 0xfff4000000000000, 0x4008000000000000,
; RUN-ARG: a = 0x7ff0000000000000, 0xfff0000000000000, 0x000fffffffffffff, 0x800fffffffffffff
; RUN-ARG: b = i32 0x00000000, 0xffffffff, 0x80000000, 0x00000001, 0x7fffffff, 0x00000002, 0xfffffffe,
; RUN-ARG: b = 0x80000001, 0x00000003, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000, 0xffff8000, 0xffff0000,
; RUN-ARG: b = 0x00000020, 0x0000001f, 0x00000001, 0x7fffffff, 0x00000002, 0xfffffffe, 0x80000001, 0x00000003,
; RUN-ARG: b = 0x00000007, 0x00010000, 0x0000ffff, 0x00008000, 0xffff8000, 0xffff0000, 0x00000020, 0x0000001f,
; RUN-ARG: b = 0x00000000, 0xffffffff, 0x80000000, 0xfffffffe, 0x80000001, 0x00000003, 0x00000007, 0x00010000,
; RUN-ARG: b = 0x0000ffff, 0x00008000, 0xffff8000, 0xffff0000, 0x00000020, 0x0000001f, 0x00000000, 0xffffffff,
; RUN-ARG: b = 0x80000000, 0x00000001, 0x7fffffff, 0x00000002, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000,
; RUN-ARG: b = 0xffff8000, 0xffff0000, 0x00000020, 0x0000001f, 0x00000000, 0xffffffff, 0x80000000, 0x00000001,
; RUN-ARG: b = 0x7fffffff
; RUN-ARG: c = 0x0
; RUN-ARG: d = 0x00000001
; RUN-ARG: e = 0x00000001
; RUN-ARG: f = 0x0000000000000000
; RUN-ARG: g = 0x00000001
; RUN-ARG: h = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c, i32 %d, i32 %e, double %f, i32 %g, i1 %h) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr double, ptr addrspace(1) %a, i32 %lane
  %a.value = load double, ptr addrspace(1) %a.at
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %lane
  %b.value = load i32, ptr addrspace(1) %b.at
  %out.at = getelementptr [1184 x i8], ptr addrspace(1) %out, i32 %lane
  switch i32 %d, label %block [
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
  br i1 true, label %block4, label %block5

block4:
  br label %block6

block5:
  br label %block6

block6:
  %phi = phi i1 [ true, %block4 ], [ %h, %block5 ]
  br i1 %phi, label %block7, label %block8

block7:
  br label %block9

block8:
  br label %block9

block9:
  %zext = zext <8 x i1> zeroinitializer to <8 x i32>
  %and = and i32 %b.value, 3
  br label %block10

block10:
  %phi1 = phi i32 [ %e, %block9 ], [ %add, %block12 ]
  br label %block11

block11:
  %fcmp = fcmp oeq double %f, %a.value
  %insertelement = insertelement <8 x i1> zeroinitializer, i1 %fcmp, i32 3
  br i1 %c, label %block11, label %block12

block12:
  %add = add i32 %phi1, %g
  %icmp = icmp ult i32 %phi1, %and
  br i1 %icmp, label %block10, label %block13

block13:
  %sitofp = sitofp <8 x i1> %insertelement to <8 x double>
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 704
  store <8 x i32> %zext, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 832
  store <8 x double> %sitofp, ptr addrspace(1) %out.at2, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
