; O2 stores 0xffffffff00000001 (-4294967295), which is not allowed; the reference is 0x00000000ffffffff (4294967295)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 8x4x4
; RUN-ARG: out = i64 0x0000000000000000*45
; RUN-ARG: a = i64 0x00000000ffffffff*8
; RUN-ARG: b = 0x0000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i64 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i64, ptr addrspace(1) %a, i32 %lane
  %a.value = load i64, ptr addrspace(1) %a.at
  %out.at = getelementptr [544 x i8], ptr addrspace(1) %out, i32 0
  %update.dpp = call i64 @llvm.amdgcn.update.dpp.i64(i64 0, i64 %b, i32 65, i32 14, i32 15, i1 true)
  %sub = sub i64 %a.value, %update.dpp
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 352
  store i64 %sub, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx1100" }
