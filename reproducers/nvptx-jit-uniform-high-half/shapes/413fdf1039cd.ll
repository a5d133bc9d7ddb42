; O0 stores 0x01 (1), O2 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*136
; RUN-ARG: a = i64 0x0000000000000001*2
; RUN-ARG: b = i64 0x0000000000000001*2
; RUN-ARG: c = i64 0x0000000000000001*2
; RUN-ARG: d = i8 0x01*2, 0x3e, 0x04
; RUN-ARG: e = i8 0x01*2, 0x80, 0x30
; RUN-ARG: f = 0x01
; RUN-ARG: g = 0x01*2
; RUN-ARG: h = 0x01
; RUN-ARG: a1 = 0x3f80*2
; RUN-ARG: b1 = 0x3f80*2
; RUN-ARG: c1 = 0x3f80*2
; RUN-ARG: d1 = 0x00000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, i8 %f, <2 x i8> %g, i8 %h, <2 x bfloat> %a1, <2 x bfloat> %b1, <2 x bfloat> %c1, i32 %d1) #0 {
entry:
  %workgroup.id.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %a.at = getelementptr <2 x i64>, ptr addrspace(1) %a, i32 %d1
  %a.value = load <2 x i64>, ptr addrspace(1) %a.at
  %b.at = getelementptr <2 x i64>, ptr addrspace(1) %b, i32 %d1
  %b.value = load <2 x i64>, ptr addrspace(1) %b.at
  %c.at = getelementptr <2 x i64>, ptr addrspace(1) %c, i32 %workgroup.id.x
  %c.value = load <2 x i64>, ptr addrspace(1) %c.at
  %d.at = getelementptr <2 x i8>, ptr addrspace(1) %d, i32 %workgroup.id.x
  %d.value = load <2 x i8>, ptr addrspace(1) %d.at
  %e.at = getelementptr <2 x i8>, ptr addrspace(1) %e, i32 %workgroup.id.x
  %e.value = load <2 x i8>, ptr addrspace(1) %e.at
  %out.at = getelementptr [368 x i8], ptr addrspace(1) %out, i32 %d1
  %fmuladd = call <2 x bfloat> @llvm.fmuladd.v2bf16(<2 x bfloat> %c1, <2 x bfloat> %a1, <2 x bfloat> %b1)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 56
  store <2 x bfloat> %fmuladd, ptr addrspace(1) %out.at1
  %and = and <2 x i64> %a.value, %b.value
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 80
  store <2 x i64> %and, ptr addrspace(1) %out.at2
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i32 133
  store i8 %f, ptr addrspace(1) %out.at3
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i32 144
  store <2 x i64> %c.value, ptr addrspace(1) %out.at4
  %sub = sub <2 x i8> %d.value, %e.value
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i32 162
  store <2 x i8> %sub, ptr addrspace(1) %out.at5
  %out.at6 = getelementptr i8, ptr addrspace(1) %out.at, i32 193
  store i8 %h, ptr addrspace(1) %out.at6
  %xor = xor <2 x i8> %g, %d.value
  %out.at7 = getelementptr i8, ptr addrspace(1) %out.at, i32 270
  store <2 x i8> %xor, ptr addrspace(1) %out.at7
  ret void
}

declare <2 x bfloat> @llvm.fmuladd.v2bf16(<2 x bfloat>, <2 x bfloat>, <2 x bfloat>)
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()

attributes #0 = { "target-cpu"="sm_90" }
