; O2 stores 0xff (-1), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = i8 0x00*128
; RUN-ARG: a = i8 0x01*128
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, i32 %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i8, ptr addrspace(1) %a, i32 %lane
  %a.value = load i8, ptr addrspace(1) %a.at
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 %lane
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %c, i32 %b, i32 257, i32 15, i32 15, i1 true)
  %trunc = trunc i32 %update.dpp to i8
  %usub.with.overflow = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %a.value, i8 %trunc)
  %extractvalue = extractvalue { i8, i1 } %usub.with.overflow, 0
  store i8 %extractvalue, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()
declare { i8, i1 } @llvm.usub.with.overflow.i8(i8, i8)

attributes #0 = { "target-cpu"="gfx950" }
