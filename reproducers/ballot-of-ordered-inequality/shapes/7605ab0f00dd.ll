; O0 stores 0x0000000080808080 (2155905152), O2 stores 0x0000000080808080 (2155905152), which is not allowed; the reference is 0x0000000000000000 (0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 8x4x4
; RUN-ARG: out = i64 0x0000000000000000*367
; RUN-ARG: a = bfloat 0x3f80*7, 0x7fc0
; RUN-ARG: b = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, bfloat %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr bfloat, ptr addrspace(1) %a, i32 %lane
  %a.value = load bfloat, ptr addrspace(1) %a.at
  %out.at = getelementptr [400 x i8], ptr addrspace(1) %out, i32 %lane
  %fcmp = fcmp one bfloat %b, %a.value
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %fcmp)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 128
  store i64 %ballot, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)

attributes #0 = { "target-cpu"="gfx1100" }
