; O2 stores 0xffffffffffffffff (-1), which is not allowed; the reference is 0x0000000000000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 256
; RUN-ARG: out = i64 0x0000000000000000*256
; RUN-ARG: a = 0x7fc0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %out.at = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  %fcmp = fcmp olt bfloat %a, 0xR7F80
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %fcmp)
  store i64 %ballot, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)

attributes #0 = { "target-cpu"="gfx950" }
