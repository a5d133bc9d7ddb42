; Wrong store from `trunc` at O0 and O2, after atomic-expand
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i8 0x00, 0xff, 0x80, 0x01
; RUN-ARG: a = i32 0x00000000, 0xffffffff, 0x80000000, 0x00000001, 0x7fffffff, 0x00000002, 0xfffffffe,
; RUN-ARG: a = 0x80000001, 0x00000003, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000, 0xffff8000, 0xffff0000,
; RUN-ARG: a = 0x00000020, 0x0000001f, 0x80000001, 0x00000003, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000,
; RUN-ARG: a = 0xffff8000, 0xffff0000, 0x00000020, 0x0000001f, 0x00000000, 0xffffffff, 0x80000000, 0x00000001,
; RUN-ARG: a = 0x7fffffff, 0x00000002, 0xfffffffe, 0xffff0000, 0x00000020, 0x0000001f, 0x00000000, 0xffffffff,
; RUN-ARG: a = 0x80000000, 0x00000001, 0x7fffffff, 0x00000002, 0xfffffffe, 0x80000001, 0x00000003, 0x00000007,
; RUN-ARG: a = 0x00010000, 0x0000ffff, 0x00008000, 0xffff8000, 0x7fffffff, 0x00000002, 0xfffffffe, 0x80000001,
; RUN-ARG: a = 0x00000003, 0x00000007, 0x00010000, 0x0000ffff, 0x00008000, 0xffff8000, 0xffff0000, 0x00000020,
; RUN-ARG: a = 0x0000001f
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %trunc = trunc nuw i32 %a.value to i8
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 %b
  %atomicrmw = atomicrmw xor ptr addrspace(1) %out.at, i8 %trunc syncscope("agent") monotonic
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
