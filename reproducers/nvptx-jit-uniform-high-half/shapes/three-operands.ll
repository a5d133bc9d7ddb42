; Wrong value from `shl` + `add` + `sext` + `zext` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*180
; RUN-ARG: a = half 0x3c00, 0x8000
; RUN-ARG: b = half 0x3c00*2
; RUN-ARG: c = i32 0x00000001
; RUN-ARG: d = half 0x3c00, 0x8000
; RUN-ARG: e = i32 0x00000001
; RUN-ARG: f = i32 0x00000001
; RUN-ARG: g = half 0x3c00*3, 0x0000
; RUN-ARG: h = half 0x3c00, 0x0000
; RUN-ARG: a1 = 0x01*2
; RUN-ARG: b1 = 0x01*2
; RUN-ARG: c1 = 0x00000001
; RUN-ARG: d1 = 0x00000001
; RUN-ARG: e1 = 0x3c00
; RUN-ARG: f1 = 0x00000001*2
; RUN-ARG: g1 = 0x01
; RUN-ARG: h1 = 0x01*2
; RUN-ARG: a2 = 0x0000000000000000
; RUN-ARG: b2 = 0x01*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, ptr addrspace(1) %f, ptr addrspace(1) %g, ptr addrspace(1) %h, <2 x i8> %a1, <2 x i8> %b1, i32 %c1, i32 %d1, half %e1, <2 x i32> %f1, i8 %g1, <2 x i8> %h1, i64 %a2, <2 x i8> %b2) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %h.at = getelementptr half, ptr addrspace(1) %h, i64 %a2
  %h.value = load half, ptr addrspace(1) %h.at
  %g.at = getelementptr <3 x half>, ptr addrspace(1) %g, i64 %a2
  %g.value = load <3 x half>, ptr addrspace(1) %g.at
  %workgroup.id.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %shl = shl i32 %workgroup.id.x, 1
  %add = add i32 %shl, %lane
  %sext = sext i32 %add to i64
  %a.at = getelementptr half, ptr addrspace(1) %a, i64 %sext
  %zext = zext i32 %workgroup.id.x to i64
  %b.at = getelementptr half, ptr addrspace(1) %b, i64 %zext
  %b.value = load half, ptr addrspace(1) %b.at
  %c.at = getelementptr i32, ptr addrspace(1) %c, i64 %zext
  %d.at = getelementptr half, ptr addrspace(1) %d, i64 %sext
  %d.value = load half, ptr addrspace(1) %d.at
  %e.at = getelementptr i32, ptr addrspace(1) %e, i64 %sext
  %e.value = load i32, ptr addrspace(1) %e.at
  %f.at = getelementptr i32, ptr addrspace(1) %f, i64 %zext
  %out.at = getelementptr [208 x i8], ptr addrspace(1) %out, i64 %sext
  %insertelement = insertelement <2 x i8> %b1, i8 %g1, i32 %c1
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 12
  store <2 x i8> %insertelement, ptr addrspace(1) %out.at1
  %insertelement1 = insertelement <3 x half> %g.value, half %h.value, i32 %d1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 24
  store <3 x half> %insertelement1, ptr addrspace(1) %out.at2
  %fcmp = fcmp uno half %b.value, %e1
  %c.value = load i32, ptr addrspace(1) %c.at
  %select = select i1 %fcmp, i32 %c1, i32 %c.value
  %insertelement2 = insertelement <2 x i32> %f1, i32 %select, i32 %c1
  %a.value = load half, ptr addrspace(1) %a.at
  %fcmp1 = fcmp uno half %a.value, %d.value
  %f.value = load i32, ptr addrspace(1) %f.at
  %select1 = select i1 %fcmp1, i32 %e.value, i32 %f.value
  %insertelement3 = insertelement <2 x i32> %insertelement2, i32 %select1, i32 %d1
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i64 32
  store <2 x i32> %insertelement3, ptr addrspace(1) %out.at3
  %xor = xor <2 x i8> %h1, %b2
  %and = and <2 x i8> %a1, %xor
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i64 178
  store <2 x i8> %and, ptr addrspace(1) %out.at4
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
