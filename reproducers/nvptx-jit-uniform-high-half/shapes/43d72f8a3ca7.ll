; O0 stores 0x01 (1), which is not allowed; the reference is 0xff (-1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*404
; RUN-ARG: a = double 0x3ff0000000000000
; RUN-ARG: b = double 0x3ff0000000000000*2
; RUN-ARG: c = double 0x3ff0000000000000
; RUN-ARG: d = double 0x3ff0000000000000
; RUN-ARG: e = 0x01*2
; RUN-ARG: f = double 0x3ff0000000000000
; RUN-ARG: g = double 0x3ff0000000000000
; RUN-ARG: h = i8 0x01*2, 0x00*2
; RUN-ARG: a1 = 0x1
; RUN-ARG: b1 = i32 0x00000001
; RUN-ARG: c1 = 0x01
; RUN-ARG: d1 = i32 0x00000001
; RUN-ARG: e1 = double 0x3ff0000000000000
; RUN-ARG: f1 = half 0x3c00, 0xc400
; RUN-ARG: g1 = 0x01
; RUN-ARG: h1 = 0x3ff0000000000000*2
; RUN-ARG: a2 = 0x01, 0xff
; RUN-ARG: b2 = i32 0x00000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, <2 x i8> %e, ptr addrspace(1) %f, ptr addrspace(1) %g, ptr addrspace(1) %h, i1 %a1, ptr addrspace(1) %b1, i8 %c1, ptr addrspace(1) %d1, ptr addrspace(1) %e1, ptr addrspace(1) %f1, i8 %g1, <2 x double> %h1, <2 x i8> %a2, ptr addrspace(1) %b2) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %b2.at = getelementptr i32, ptr addrspace(1) %b2, i32 %lane
  %b2.value = load i32, ptr addrspace(1) %b2.at
  %f1.at = getelementptr half, ptr addrspace(1) %f1, i32 %lane
  %f1.value = load half, ptr addrspace(1) %f1.at
  %e1.at = getelementptr double, ptr addrspace(1) %e1, i32 %lane
  %e1.value = load double, ptr addrspace(1) %e1.at
  %d1.at = getelementptr i32, ptr addrspace(1) %d1, i32 %lane
  %d1.value = load i32, ptr addrspace(1) %d1.at
  %b1.at = getelementptr i32, ptr addrspace(1) %b1, i32 %lane
  %b1.value = load i32, ptr addrspace(1) %b1.at
  %h.at = getelementptr <2 x i8>, ptr addrspace(1) %h, i32 %lane
  %h.value = load <2 x i8>, ptr addrspace(1) %h.at
  %workgroup.id.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %a.at = getelementptr double, ptr addrspace(1) %a, i32 %workgroup.id.x
  %a.value = load double, ptr addrspace(1) %a.at
  %b.at = getelementptr <2 x double>, ptr addrspace(1) %b, i32 %workgroup.id.x
  %b.value = load <2 x double>, ptr addrspace(1) %b.at
  %c.at = getelementptr double, ptr addrspace(1) %c, i32 %workgroup.id.x
  %c.value = load double, ptr addrspace(1) %c.at
  %d.at = getelementptr double, ptr addrspace(1) %d, i32 %workgroup.id.x
  %d.value = load double, ptr addrspace(1) %d.at
  %f.at = getelementptr double, ptr addrspace(1) %f, i32 %b2.value
  %f.value = load double, ptr addrspace(1) %f.at
  %g.at = getelementptr double, ptr addrspace(1) %g, i32 %b2.value
  %g.value = load double, ptr addrspace(1) %g.at
  %out.at = getelementptr [416 x i8], ptr addrspace(1) %out, i32 %b2.value
  %extractelement = extractelement <2 x double> %b.value, i32 1
  %minnum = call double @llvm.minnum.f64(double %a.value, double %c.value)
  %minimumnum = call double @llvm.minimumnum.f64(double %extractelement, double %minnum)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 0
  store double %minimumnum, ptr addrspace(1) %out.at1
  br i1 %a1, label %block, label %block1

block:
  %sext = sext i8 %c1 to i32
  br label %block2

block1:
  %sext1 = sext i8 %g1 to i32
  br label %block2

block2:
  %phi = phi i32 [ %sext, %block ], [ %sext1, %block1 ]
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 12
  store i32 %phi, ptr addrspace(1) %out.at2
  %extractelement1 = extractelement <2 x double> %h1, i32 %d1.value
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i32 40
  store double %extractelement1, ptr addrspace(1) %out.at3
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i32 56
  store double %d.value, ptr addrspace(1) %out.at4
  %or = or <2 x i8> %e, %a2
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i32 308
  store <2 x i8> %or, ptr addrspace(1) %out.at5
  switch i32 %b1.value, label %block3 [
    i32 0, label %block4
    i32 2, label %block5
  ]

block3:
  br label %block6

block4:
  br label %block6

block5:
  br label %block6

block6:
  %phi1 = phi double [ %f.value, %block3 ], [ %e1.value, %block4 ], [ %g.value, %block5 ]
  %out.at6 = getelementptr i8, ptr addrspace(1) %out.at, i32 312
  store double %phi1, ptr addrspace(1) %out.at6
  %out.at7 = getelementptr i8, ptr addrspace(1) %out.at, i32 322
  store <2 x i8> %h.value, ptr addrspace(1) %out.at7
  %out.at8 = getelementptr i8, ptr addrspace(1) %out.at, i32 402
  store half %f1.value, ptr addrspace(1) %out.at8
  ret void
}

declare double @llvm.minimumnum.f64(double, double)
declare double @llvm.minnum.f64(double, double)
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
