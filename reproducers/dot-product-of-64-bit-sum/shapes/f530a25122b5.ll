; O2 stores 0x000000006335084c (1664419916), which is not allowed; the reference is 0x9d7410a66335084c (-7101032405641394100)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0x01
; RUN-ARG: c = i8 0x01, 0x00*3
; RUN-ARG: d = 0x01
; RUN-ARG: e = i8 0x01, 0x00*3
; RUN-ARG: f = 0x01
; RUN-ARG: g = 0x0000000000000001
; RUN-ARG: h = 0x0000000000000001
; RUN-ARG: a1 = 0x9d7410a663350848
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i8 %b, ptr addrspace(1) %c, i8 %d, ptr addrspace(1) %e, i8 %f, i64 %g, i64 %h, i64 %a1) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %e.at = getelementptr i8, ptr addrspace(1) %e, i32 %lane
  %e.value = load i8, ptr addrspace(1) %e.at
  %c.at = getelementptr i8, ptr addrspace(1) %c, i32 %lane
  %c.value = load i8, ptr addrspace(1) %c.at
  %zext = zext i8 %a to i64
  %mul = mul i64 %h, %zext
  %zext1 = zext i8 %b to i64
  %mul1 = mul i64 %g, %zext1
  %zext2 = zext i8 %c.value to i64
  %zext3 = zext i8 %d to i64
  %mul2 = mul i64 %zext2, %zext3
  %zext4 = zext i8 %e.value to i64
  %zext5 = zext i8 %f to i64
  %mul3 = mul i64 %zext4, %zext5
  %add = add i64 %mul, %a1
  %add1 = add i64 %add, %mul1
  %add2 = add i64 %add1, %mul2
  %add3 = add i64 %add2, %mul3
  store i64 %add3, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
