; O2 stores 0x000000006335084c (1664419916), which is not allowed; the reference is 0x9d7410a66335084c (-7101032405641394100)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x0000000000000001
; RUN-ARG: b = 0x0000000000000001
; RUN-ARG: c = i64 0x0000000000000001
; RUN-ARG: d = i64 0x0000000000000001
; RUN-ARG: e = 0x9d7410a66335084a
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, i64 %b, ptr addrspace(1) %c, ptr addrspace(1) %d, i64 %e) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %c.at = getelementptr i64, ptr addrspace(1) %c, i32 %lane
  %c.value = load i64, ptr addrspace(1) %c.at
  %d.at = getelementptr i64, ptr addrspace(1) %d, i32 %lane
  %d.value = load i64, ptr addrspace(1) %d.at
  %and = and i64 %c.value, 255
  %and1 = and i64 %b, 255
  %mul = mul i64 %and, %and1
  %and2 = and i64 %d.value, 255
  %and3 = and i64 %a, 255
  %mul1 = mul i64 %and2, %and3
  %add = add i64 %e, %mul1
  %add1 = add i64 %add, %mul
  store i64 %add1, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
