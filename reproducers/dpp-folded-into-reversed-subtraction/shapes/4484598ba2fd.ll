; O2 stores 0xffffffff (-1), which is not allowed; the reference is 0xfffffffe (-2)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000*64
; RUN-ARG: a = i32 0x00000000*3, 0xffffffff, 0x00000000, 0x80000000, 0x0000001f, 0xffffffff, 0x00000001,
; RUN-ARG: a = 0x80000001, 0x00000000*13, 0xffffffff, 0x00000000, 0x80000000, 0x0000001f, 0xffffffff,
; RUN-ARG: a = 0x00000001, 0x80000001, 0x00000000*13, 0xffffffff, 0x00000000, 0x80000000, 0x0000001f,
; RUN-ARG: a = 0xffffffff, 0x00000001, 0x80000001, 0x00000000, 0x00000001, 0x80000001, 0x00000000*10,
; RUN-ARG: a = 0xffffffff
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %b, i32 153, i32 9, i32 15, i1 true)
  %ssub.with.overflow = call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %a.value, i32 %update.dpp)
  %extractvalue = extractvalue { i32, i1 } %ssub.with.overflow, 0
  store i32 %extractvalue, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()
declare { i32, i1 } @llvm.ssub.with.overflow.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
