; Wrong value from `zext` + `xor` + `sub` + `fptoui` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*108
; RUN-ARG: a = i8 0x01*2, 0xff*2
; RUN-ARG: b = 0x01*2
; RUN-ARG: c = i8 0x01*4
; RUN-ARG: d = i8 0x01*4
; RUN-ARG: e = float 0x3f800000*4
; RUN-ARG: f = i8 0x01*4
; RUN-ARG: g = 0x01*2
; RUN-ARG: h = 0x01*2
; RUN-ARG: a1 = 0x01*2
; RUN-ARG: b1 = 0x01*2
; RUN-ARG: c1 = 0x01, 0x00
; RUN-ARG: d1 = i64 0x0000000000000000
; RUN-ARG: e1 = 0x01*2
; RUN-ARG: f1 = 0x0000000000000001
; RUN-ARG: g1 = 0x01*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <2 x i8> %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, ptr addrspace(1) %f, <2 x i8> %g, <2 x i8> %h, <2 x i8> %a1, <2 x i8> %b1, <2 x i8> %c1, ptr addrspace(1) %d1, <2 x i8> %e1, i64 %f1, <2 x i8> %g1) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d1.at = getelementptr i64, ptr addrspace(1) %d1, i32 %lane
  %d1.value = load i64, ptr addrspace(1) %d1.at
  %f.at = getelementptr <2 x i8>, ptr addrspace(1) %f, i64 %f1
  %f.value = load <2 x i8>, ptr addrspace(1) %f.at
  %workgroup.id.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %a.at = getelementptr <2 x i8>, ptr addrspace(1) %a, i64 %d1.value
  %a.value = load <2 x i8>, ptr addrspace(1) %a.at
  %zext = zext i32 %workgroup.id.x to i64
  %c.at = getelementptr i8, ptr addrspace(1) %c, i64 %zext
  %d.at = getelementptr i8, ptr addrspace(1) %d, i64 %zext
  %d.value = load i8, ptr addrspace(1) %d.at
  %e.at = getelementptr <4 x float>, ptr addrspace(1) %e, i64 %zext
  %e.value = load <4 x float>, ptr addrspace(1) %e.at
  %out.at = getelementptr [160 x i8], ptr addrspace(1) %out, i64 %d1.value
  store <2 x i8> %h, ptr addrspace(1) %out.at
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 4
  store <2 x i8> %e1, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 12
  store <2 x i8> %g1, ptr addrspace(1) %out.at2
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i64 18
  store <2 x i8> %a1, ptr addrspace(1) %out.at3
  %c.value = load i8, ptr addrspace(1) %c.at
  %xor = xor i8 %c.value, %d.value
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i64 21
  store i8 %xor, ptr addrspace(1) %out.at4
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i64 24
  store <2 x i8> %b1, ptr addrspace(1) %out.at5
  %sub = sub <2 x i8> %a.value, %f.value
  %out.at6 = getelementptr i8, ptr addrspace(1) %out.at, i64 34
  store <2 x i8> %sub, ptr addrspace(1) %out.at6
  %fptoui = fptoui <4 x float> %e.value to <4 x i8>
  %out.at7 = getelementptr i8, ptr addrspace(1) %out.at, i64 40
  store <4 x i8> %fptoui, ptr addrspace(1) %out.at7
  %xor1 = xor <2 x i8> %g, %b
  %xor2 = xor <2 x i8> %xor1, %c1
  %out.at8 = getelementptr i8, ptr addrspace(1) %out.at, i64 106
  store <2 x i8> %xor2, ptr addrspace(1) %out.at8
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
