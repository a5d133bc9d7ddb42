; O0 stores 0x00 (0), O2 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*197
; RUN-ARG: a = float 0x3f800000*2
; RUN-ARG: b = float 0x3f800000*2
; RUN-ARG: c = double 0x3ff0000000000000*2
; RUN-ARG: d = double 0x3ff0000000000000*4
; RUN-ARG: e = 0x01*2
; RUN-ARG: f = float 0x3f800000*4
; RUN-ARG: g = double 0x3ff0000000000000*2
; RUN-ARG: h = 0x3f800000*4
; RUN-ARG: a1 = 0x1
; RUN-ARG: b1 = 0x3f800000*4
; RUN-ARG: c1 = 0x00000001
; RUN-ARG: d1 = 0x3ff0000000000000
; RUN-ARG: e1 = 0x01*2
; RUN-ARG: f1 = 0x3f800000
; RUN-ARG: g1 = i64 0x0000000000000000
; RUN-ARG: h1 = 0x0000000000000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, <2 x i8> %e, ptr addrspace(1) %f, ptr addrspace(1) %g, <4 x float> %h, i1 %a1, <4 x float> %b1, i32 %c1, double %d1, <2 x i8> %e1, float %f1, ptr addrspace(1) %g1, i64 %h1) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %g1.at = getelementptr i64, ptr addrspace(1) %g1, i32 %lane
  %g1.value = load i64, ptr addrspace(1) %g1.at
  %g.at = getelementptr <2 x double>, ptr addrspace(1) %g, i64 %g1.value
  %g.value = load <2 x double>, ptr addrspace(1) %g.at
  %f.at = getelementptr <4 x float>, ptr addrspace(1) %f, i64 %g1.value
  %f.value = load <4 x float>, ptr addrspace(1) %f.at
  %a.at = getelementptr float, ptr addrspace(1) %a, i64 %h1
  %a.value = load float, ptr addrspace(1) %a.at
  %b.at = getelementptr float, ptr addrspace(1) %b, i64 %h1
  %b.value = load float, ptr addrspace(1) %b.at
  %c.at = getelementptr double, ptr addrspace(1) %c, i64 %h1
  %c.value = load double, ptr addrspace(1) %c.at
  %d.at = getelementptr <2 x double>, ptr addrspace(1) %d, i64 %h1
  %d.value = load <2 x double>, ptr addrspace(1) %d.at
  %out.at = getelementptr [400 x i8], ptr addrspace(1) %out, i64 %h1
  %fdiv = fdiv <4 x float> %f.value, %b1
  %insertelement = insertelement <4 x float> %h, float %f1, i32 %c1
  %maximumnum = call <4 x float> @llvm.maximumnum.v4f32(<4 x float> %fdiv, <4 x float> %insertelement)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 96
  store <4 x float> %maximumnum, ptr addrspace(1) %out.at1
  %fcmp = fcmp uno float %a.value, %b.value
  %fcmp1 = fcmp ogt double %d1, %c.value
  %select = select i1 %a1, i1 %fcmp, i1 %fcmp1
  %select1 = select i1 %select, <2 x double> %g.value, <2 x double> %d.value
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 160
  store <2 x double> %select1, ptr addrspace(1) %out.at2
  %and = and <2 x i8> %e1, %e
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i64 386
  store <2 x i8> %and, ptr addrspace(1) %out.at3
  ret void
}

declare <4 x float> @llvm.maximumnum.v4f32(<4 x float>, <4 x float>)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
