; Wrong value because gcn-dpp-combine rewrites `v_sub_u32(x, y) -> v_subrev_u32_dpp`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000*64
; RUN-ARG: a = i32 0x00000001, 0x00000002, 0x00000003, 0x00000004, 0x00000000*60
; RUN-ARG: b = i32 0x00000000*64
; RUN-ARG: c = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %lane
  %b.value = load i32, ptr addrspace(1) %b.at
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %c, i32 %a.value, i32 1, i32 15, i32 15, i1 true)
  %sub = sub i32 %b.value, %update.dpp
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %sub, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
