; Wrong value because atomic-expand rewrites `atomicrmw fadd(x, y) -> fadd, cmpxchg, phi`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = double 0x0000000000000000, 0x8000000000000000, 0x3ff0000000000000, 0x7ff8000000000000,
; RUN-ARG: out = 0x7ff0000000000001, 0xbff0000000000000, 0xfff8000000000001, 0xfff4000000000000,
; RUN-ARG: out = 0x4008000000000000
; RUN-ARG: out1 = bfloat 0x0000*128
; RUN-ARG: a = bfloat 0x3f80, 0x0000
; RUN-ARG: b = bfloat 0x3f80, 0x4280
; RUN-ARG: c = 0xc010000000000000
; RUN-ARG: d = i64 0x0000000000000001*64
; RUN-ARG: e = 0x0000000000000000
; RUN-ARG: f = 0x3f80*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, ptr addrspace(1) %a, ptr addrspace(1) %b, double %c, ptr addrspace(1) %d, i64 %e, <2 x bfloat> %f) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %d.at = getelementptr i64, ptr addrspace(1) %d, i32 %lane
  %d.value = load i64, ptr addrspace(1) %d.at
  %out1.at = getelementptr <2 x bfloat>, ptr addrspace(1) %out1, i32 %lane
  %a.at = getelementptr bfloat, ptr addrspace(1) %a, i64 %d.value
  %a.value = load bfloat, ptr addrspace(1) %a.at
  %b.value = load bfloat, ptr addrspace(1) %b
  %out.at = getelementptr i8, ptr addrspace(1) %out, i64 %e
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 64
  %atomicrmw = atomicrmw fadd ptr addrspace(1) %out.at1, double %c syncscope("workgroup") monotonic
  %insertelement = insertelement <2 x bfloat> %f, bfloat %b.value, i32 0
  %insertelement1 = insertelement <2 x bfloat> %insertelement, bfloat %a.value, i32 1
  store <2 x bfloat> %insertelement1, ptr addrspace(1) %out1.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
