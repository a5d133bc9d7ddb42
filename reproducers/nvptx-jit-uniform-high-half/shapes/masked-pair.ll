; Wrong value from `zext` + `uitofp` + `and` + `llvm.maximum` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000*36
; RUN-ARG: a = i64 0x0000000000000001*4
; RUN-ARG: b = i16 0x0001*4
; RUN-ARG: c = bfloat 0x3f80*2
; RUN-ARG: d = bfloat 0x3f80, 0x8000
; RUN-ARG: e = bfloat 0x3f80, 0x8000
; RUN-ARG: f = bfloat 0x3f80*2
; RUN-ARG: g = i64 0x0000000000000001*2
; RUN-ARG: h = 0x01*2
; RUN-ARG: a1 = 0x00000001
; RUN-ARG: b1 = 0x3f80*3
; RUN-ARG: c1 = 0x0000000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, ptr addrspace(1) %f, ptr addrspace(1) %g, <2 x i8> %h, i32 %a1, <3 x bfloat> %b1, i64 %c1) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %zext = zext i32 %lane to i64
  %g.at = getelementptr <2 x i64>, ptr addrspace(1) %g, i64 %zext
  %g.value = load <2 x i64>, ptr addrspace(1) %g.at
  %f.at = getelementptr <2 x bfloat>, ptr addrspace(1) %f, i64 %zext
  %f.value = load <2 x bfloat>, ptr addrspace(1) %f.at
  %a.at = getelementptr <4 x i64>, ptr addrspace(1) %a, i64 %c1
  %a.value = load <4 x i64>, ptr addrspace(1) %a.at
  %b.at = getelementptr <4 x i16>, ptr addrspace(1) %b, i64 %c1
  %b.value = load <4 x i16>, ptr addrspace(1) %b.at
  %c.at = getelementptr bfloat, ptr addrspace(1) %c, i64 %c1
  %c.value = load bfloat, ptr addrspace(1) %c.at
  %d.at = getelementptr bfloat, ptr addrspace(1) %d, i64 %zext
  %d.value = load bfloat, ptr addrspace(1) %d.at
  %e.at = getelementptr bfloat, ptr addrspace(1) %e, i64 %zext
  %e.value = load bfloat, ptr addrspace(1) %e.at
  %out.at = getelementptr [320 x i8], ptr addrspace(1) %out, i64 %zext
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 48
  store <4 x i64> %a.value, ptr addrspace(1) %out.at1, align 16
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 80
  store <4 x i16> %b.value, ptr addrspace(1) %out.at2
  %uitofp = uitofp <2 x i64> %g.value to <2 x bfloat>
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i64 244
  store <2 x bfloat> %uitofp, ptr addrspace(1) %out.at3
  %and = and <2 x i8> %h, <i8 1, i8 1>
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i64 248
  store <2 x i8> %and, ptr addrspace(1) %out.at4
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i64 252
  store <2 x bfloat> %f.value, ptr addrspace(1) %out.at5
  %maximum = call bfloat @llvm.maximum.bf16(bfloat %d.value, bfloat %e.value)
  %out.at6 = getelementptr i8, ptr addrspace(1) %out.at, i64 274
  store bfloat %maximum, ptr addrspace(1) %out.at6
  %insertelement = insertelement <3 x bfloat> %b1, bfloat %c.value, i32 %a1
  %out.at7 = getelementptr i8, ptr addrspace(1) %out.at, i64 280
  store <3 x bfloat> %insertelement, ptr addrspace(1) %out.at7
  ret void
}

declare bfloat @llvm.maximum.bf16(bfloat, bfloat)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
