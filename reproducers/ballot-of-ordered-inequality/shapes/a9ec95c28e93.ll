; O2 stores 0xffffffffffffffff (-1), which is not allowed; the reference is 0x0000000000000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = i64 0x0000000000000000*128
; RUN-ARG: a = 0x7e00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %out.at = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  %is.fpclass = call i1 @llvm.is.fpclass.f16(half %a, i32 780)
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %is.fpclass)
  store i64 %ballot, ptr addrspace(1) %out.at
  ret void
}

declare i1 @llvm.is.fpclass.f16(half, i32)
declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
