; O2 stores 0xffff7fff (-32769), which is not allowed; the reference is 0x00007fff (32767)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000*64
; RUN-ARG: a = i32 0x00000000, 0xffffffff, 0x80000000, 0x00000001, 0x7fffffff, 0x00000002, 0xfffffffe,
; RUN-ARG: a = 0x80000001, 0x00000003, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000, 0xffff8000, 0xffff0000,
; RUN-ARG: a = 0x00000020, 0x0000001f, 0x00000000, 0xffffffff, 0x80000000, 0x00000001, 0x7fffffff, 0x00000002,
; RUN-ARG: a = 0xfffffffe, 0x80000001, 0x00000003, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000, 0xffff8000,
; RUN-ARG: a = 0xffff0000, 0x00000020, 0x0000001f, 0x00000000, 0xffffffff, 0x80000000, 0x00000001, 0x7fffffff,
; RUN-ARG: a = 0x00000002, 0xfffffffe, 0x80000001, 0x00000003, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000,
; RUN-ARG: a = 0xffff8000, 0xffff0000, 0x00000020, 0x0000001f, 0x00000000, 0xffffffff, 0x80000000, 0x00000001,
; RUN-ARG: a = 0x7fffffff, 0x00000002, 0xfffffffe, 0x80000001, 0x00000003, 0x00000007, 0x00010000, 0x0000ffff,
; RUN-ARG: a = 0x00008000
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %b, i32 209, i32 15, i32 8, i1 true)
  %usub.with.overflow = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %a.value, i32 %update.dpp)
  %extractvalue = extractvalue { i32, i1 } %usub.with.overflow, 0
  store i32 %extractvalue, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()
declare { i32, i1 } @llvm.usub.with.overflow.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
