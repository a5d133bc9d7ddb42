; O2 stores 0xffffffff (-1), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = i32 0x00000000*128
; RUN-ARG: a = i32 0x00000001
; RUN-ARG: b = i64 0x0000000000000000*128
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i64, ptr addrspace(1) %b, i32 %lane
  %b.value = load i64, ptr addrspace(1) %b.at
  %zext = zext i32 %lane to i64
  %addrspacecast = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  %a.at = getelementptr i8, ptr addrspace(4) %addrspacecast, i64 %b.value
  %a.value = load i32, ptr addrspace(4) %a.at
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %a.value, i32 271, i32 15, i32 15, i1 false)
  %sub = sub i32 %a.value, %update.dpp
  %out.at = getelementptr i32, ptr addrspace(1) %out, i64 %zext
  store i32 %sub, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
