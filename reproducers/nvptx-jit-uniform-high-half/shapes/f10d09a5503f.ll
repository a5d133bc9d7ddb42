; O0 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*44
; RUN-ARG: out1 = i8 0x00*4
; RUN-ARG: a = half 0x3c00*7, 0x7f80
; RUN-ARG: b = half 0x3c00*2
; RUN-ARG: c = i16 0x0001*2
; RUN-ARG: d = i8 0x01*2, 0xff*2
; RUN-ARG: e = i32 0x00000000
; RUN-ARG: f = i32 0x00000001
; RUN-ARG: g = 0x0001*2
; RUN-ARG: h = i32 0x00000001
; RUN-ARG: a1 = 0x01
; RUN-ARG: b1 = 0x01*2
; RUN-ARG: c1 = 0x00, 0x01
; RUN-ARG: d1 = 0x01*2
; RUN-ARG: e1 = 0x01*2
; RUN-ARG: f1 = 0x01
; RUN-ARG: g1 = 0x01*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, ptr addrspace(1) %f, <2 x i16> %g, ptr addrspace(1) %h, i8 %a1, <2 x i8> %b1, <2 x i8> %c1, <2 x i8> %d1, <2 x i8> %e1, i8 %f1, <2 x i8> %g1) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %h.at = getelementptr i32, ptr addrspace(1) %h, i32 %lane
  %h.value = load i32, ptr addrspace(1) %h.at
  %f.at = getelementptr i32, ptr addrspace(1) %f, i32 %lane
  %f.value = load i32, ptr addrspace(1) %f.at
  %e.at = getelementptr i32, ptr addrspace(1) %e, i32 %lane
  %e.value = load i32, ptr addrspace(1) %e.at
  %a.at = getelementptr half, ptr addrspace(1) %a, i32 0
  %c.at = getelementptr <2 x i16>, ptr addrspace(1) %c, i32 0
  %c.value = load <2 x i16>, ptr addrspace(1) %c.at
  %d.at = getelementptr <2 x i8>, ptr addrspace(1) %d, i32 %e.value
  %out.at = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %e.value
  %abs = call <2 x i16> @llvm.abs.v2i16(<2 x i16> %g, i1 false)
  %a.at1 = getelementptr half, ptr addrspace(1) %a, i32 6
  %a.value = load half, ptr addrspace(1) %a.at1
  %fptoui = fptoui half %a.value to i8
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 8
  store <2 x i16> %abs, ptr addrspace(1) %out.at1
  %b.at = getelementptr half, ptr addrspace(1) %b, i32 %h.value
  %b.value = load half, ptr addrspace(1) %b.at
  %a.value1 = load half, ptr addrspace(1) %a.at
  %maximum = call half @llvm.maximum.f16(half %b.value, half %a.value1)
  %fptoui1 = fptoui half %maximum to i8
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 25
  store i8 %fptoui, ptr addrspace(1) %out.at2
  %bitcast = bitcast <2 x i8> %c1 to i16
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i32 31
  store i8 %fptoui1, ptr addrspace(1) %out.at3
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i32 34
  store <2 x i8> %d1, ptr addrspace(1) %out.at4
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i32 46
  store i16 %bitcast, ptr addrspace(1) %out.at5
  %and = and <2 x i8> %c1, %e1
  %out.at6 = getelementptr i8, ptr addrspace(1) %out.at, i32 78
  store <2 x i8> %b1, ptr addrspace(1) %out.at6
  %out.at7 = getelementptr i8, ptr addrspace(1) %out.at, i32 84
  store <2 x i8> %and, ptr addrspace(1) %out.at7
  %out.at8 = getelementptr i8, ptr addrspace(1) %out.at, i32 87
  store i8 %a1, ptr addrspace(1) %out.at8
  %bitcast1 = bitcast <2 x i16> %c.value to i32
  %insertelement = insertelement <2 x i8> %g1, i8 %f1, i32 %bitcast1
  %d.value = load <2 x i8>, ptr addrspace(1) %d.at
  %sadd.with.overflow = call { <2 x i8>, <2 x i1> } @llvm.sadd.with.overflow.v2i8(<2 x i8> %insertelement, <2 x i8> %d.value)
  %extractvalue = extractvalue { <2 x i8>, <2 x i1> } %sadd.with.overflow, 0
  %out1.at = getelementptr <2 x i8>, ptr addrspace(1) %out1, i32 %f.value
  store <2 x i8> %extractvalue, ptr addrspace(1) %out1.at
  ret void
}

declare <2 x i16> @llvm.abs.v2i16(<2 x i16>, i1)
declare half @llvm.maximum.f16(half, half)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare { <2 x i8>, <2 x i1> } @llvm.sadd.with.overflow.v2i8(<2 x i8>, <2 x i8>)

attributes #0 = { "target-cpu"="sm_90" }
