; O2 stores 0x0000000000000001 (1), which is not allowed; the reference is 0x8000000000000001 (-9223372036854775807)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*12
; RUN-ARG: a = i8 0x01, 0x00*3
; RUN-ARG: b = i8 0x01, 0x00*3
; RUN-ARG: c = 0x01
; RUN-ARG: d = 0x7fffffffffffffff
; RUN-ARG: e = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, i8 %c, i64 %d, i8 %e) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i8, ptr addrspace(1) %b, i32 %lane
  %b.value = load i8, ptr addrspace(1) %b.at
  %a.at = getelementptr i8, ptr addrspace(1) %a, i32 %lane
  %a.value = load i8, ptr addrspace(1) %a.at
  %zext = zext i8 %c to i64
  %zext1 = zext i8 %a.value to i64
  %mul = mul i64 %zext, %zext1
  %zext2 = zext i8 %b.value to i64
  %zext3 = zext i8 %e to i64
  %mul1 = mul i64 %zext2, %zext3
  %add = add i64 %d, %mul
  %add1 = add i64 %add, %mul1
  store i64 %add1, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store i8 15, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
