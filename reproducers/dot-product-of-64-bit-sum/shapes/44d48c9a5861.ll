; O2 stores 0x0000000000000081 (129), which is not allowed; the reference is 0x8000000000000081 (-9223372036854775679)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x0000000000000001
; RUN-ARG: b = 0x0000000000000001
; RUN-ARG: c = 0x01
; RUN-ARG: d = 0x01
; RUN-ARG: e = 0x01
; RUN-ARG: f = 0x7fffffffffffffff
; RUN-ARG: g = i8 0x01, 0x00*3
; RUN-ARG: h = i8 0x01, 0x00*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, i64 %b, i8 %c, i8 %d, i8 %e, i64 %f, ptr addrspace(1) %g, ptr addrspace(1) %h) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %h.at = getelementptr i8, ptr addrspace(1) %h, i32 %lane
  %h.value = load i8, ptr addrspace(1) %h.at
  %g.at = getelementptr i8, ptr addrspace(1) %g, i32 %lane
  %g.value = load i8, ptr addrspace(1) %g.at
  %mul = mul i64 127, %b
  %zext = zext i8 %e to i64
  %mul1 = mul i64 %a, %zext
  %zext1 = zext i8 %d to i64
  %zext2 = zext i8 %g.value to i64
  %mul2 = mul i64 %zext1, %zext2
  %zext3 = zext i8 %c to i64
  %zext4 = zext i8 %h.value to i64
  %mul3 = mul i64 %zext3, %zext4
  %add = add i64 %f, %mul
  %add1 = add i64 %add, %mul1
  %add2 = add i64 %add1, %mul2
  %add3 = add i64 %add2, %mul3
  store i64 %add3, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
