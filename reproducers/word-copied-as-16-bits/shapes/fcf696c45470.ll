; O0 stores 0x0100008000000000 (72058143793741824), which is not allowed; the reference is 0x0100000000000000 (72057594037927936)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000*2
; RUN-ARG: a = 0x0000000000000001
; RUN-ARG: b = i64 0x0000000000000001
; RUN-ARG: c = i64 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, ptr addrspace(1) %b, ptr addrspace(1) %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i64, ptr addrspace(1) %b, i32 %lane
  %b.value = load i64, ptr addrspace(1) %b.at
  %c.at = getelementptr i64, ptr addrspace(1) %c, i32 %lane
  %c.value = load i64, ptr addrspace(1) %c.at
  %bswap = call i64 @llvm.bswap.i64(i64 %b.value)
  store i64 %bswap, ptr addrspace(1) %out
  %add = add i64 %c.value, %a
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store i64 %add, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.bswap.i64(i64)

attributes #0 = { "target-cpu"="gfx1100" }
