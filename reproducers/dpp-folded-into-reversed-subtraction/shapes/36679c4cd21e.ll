; O2 stores 0xffff (-1), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i16 0x0000*64
; RUN-ARG: a = i16 0x0001*64
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %out.at = getelementptr i16, ptr addrspace(1) %out, i32 %lane
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %b, i32 %b, i32 283, i32 15, i32 15, i1 true)
  %trunc = trunc i32 %update.dpp to i16
  %sub = sub i16 %a.value, %trunc
  store i16 %sub, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
