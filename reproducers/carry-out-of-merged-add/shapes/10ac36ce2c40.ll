; O2 stores 0xffffffffffffffff (-1), which is not allowed; the reference is 0x0000000000000003 (3)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = i64 0xffffffffffffffff
; RUN-ARG: b = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i64 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i64, ptr addrspace(1) %a, i32 %lane
  %a.value = load i64, ptr addrspace(1) %a.at
  %mul = mul i64 %a.value, %a.value
  %add = add i64 %mul, %b
  %uadd.sat = call i64 @llvm.uadd.sat.i64(i64 %add, i64 1)
  store i64 %uadd.sat, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.uadd.sat.i64(i64, i64)

attributes #0 = { "target-cpu"="gfx950" }
