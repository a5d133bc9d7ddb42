; Wrong value after amdgpu-isel leaves a word in a copy through a half
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = i64 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i64, ptr addrspace(1) %a, i32 %lane
  %a.value = load i64, ptr addrspace(1) %a.at
  %bswap = call i64 @llvm.bswap.i64(i64 %a.value)
  store i64 %bswap, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.bswap.i64(i64)

attributes #0 = { "target-cpu"="gfx1100" }
