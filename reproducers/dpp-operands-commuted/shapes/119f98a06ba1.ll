; Wrong value from `llvm.amdgcn.update.dpp` + `add` at O2, after si-fold-operands
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = i64 0x0000000000000000*128
; RUN-ARG: a = 0x0000000000000001
; RUN-ARG: b = i64 0x0000000000000001, 0xfffffffffffffffd, 0x0000000000000001*2, 0x0000000000000003,
; RUN-ARG: b = 0x0000000000000001, 0x0000000000002710, 0x0000000000000001, 0xfffffffffffffffb,
; RUN-ARG: b = 0x0000000000000000, 0x0000000000000003, 0x0000000000000001, 0xffffffffffffff01,
; RUN-ARG: b = 0x0000000000000005, 0x0000000000000000, 0xffffffffffffff9c, 0x0000000000000001,
; RUN-ARG: b = 0x0000000000000005, 0x0000000000000010, 0x0000000000000001, 0xffffffffffffff9c,
; RUN-ARG: b = 0xffffffffffffffff, 0xffffffffffffff01, 0x00000000000000ff, 0xfffffffffffff000,
; RUN-ARG: b = 0xfffffffffffffffe, 0x0000000000000001, 0xfffffffffffffffe, 0xffffffffffffff00,
; RUN-ARG: b = 0x0000000000000001, 0xffffffffffffffff, 0x0000000000000001, 0x00000000000f4240,
; RUN-ARG: b = 0xffffffffffffff00, 0x0000000000000003, 0x0000000000000005, 0x0000000000000001,
; RUN-ARG: b = 0xfffffffffffffff9, 0x0000000000000001, 0xffffffffffffff01, 0x0000000000000064*2,
; RUN-ARG: b = 0x0000000000000001, 0x0000000000000003, 0x3ff0000000000000, 0x0000000000000000,
; RUN-ARG: b = 0x0000000000000001, 0xffffffffffffff01, 0xfffffffffffffff6, 0xffffffffffffffff,
; RUN-ARG: b = 0x0000000000000001*3, 0x0000000000000010, 0x0000000000000002, 0xfffffffffffffffb,
; RUN-ARG: b = 0xfffffffffffffffc*2, 0x00000000000003e8*2, 0x0000000000000000, 0x00000000000f4240,
; RUN-ARG: b = 0x0000000000000000, 0x0000000000000001, 0x0000000000000000, 0xffffffffffffff00,
; RUN-ARG: b = 0x0000000000000001*2, 0xfffffffffffffffc, 0xffffffffffffff9c, 0xfffffffffffffffb,
; RUN-ARG: b = 0xfffffffffffffff9, 0xfffffffffffffffd, 0xfffffffffffffffb, 0x0000000000000003,
; RUN-ARG: b = 0x0000000000000001, 0x0000000000000002, 0x0000000000000001, 0xfffffffffffffff6,
; RUN-ARG: b = 0xfffffffffffffff0, 0x0000000000000001, 0x0000000000000000, 0x00000000000f4240,
; RUN-ARG: b = 0x0000000000000001, 0xfffffffffffffffc, 0x0000000000000001, 0x0000000000000000,
; RUN-ARG: b = 0x0000000000000003, 0x3ff0000000000000, 0x0000000000000001*2, 0xffffffffffffff9c,
; RUN-ARG: b = 0xfffffffffffffffb, 0x0000000000000001, 0x0000000000000100, 0xfffffffffffffffc,
; RUN-ARG: b = 0xfffffffffffffffe, 0x0000000000000001*2, 0xffffffffffffff00, 0x0000000000000005,
; RUN-ARG: b = 0x0000000000000007, 0x0000000000000001, 0x3ff0000000000000, 0x0000000000000003,
; RUN-ARG: b = 0xffffffffffff0000, 0x000000000000000a, 0x0000000000000004, 0xffffffffffffd8f0,
; RUN-ARG: b = 0x0000000000000000, 0x0000000000000002, 0xfffffffffffffc18, 0xfffffffffffffffc,
; RUN-ARG: b = 0x0000000000000001, 0x0000000000000005, 0x0000000000000002, 0xffffffffffffffff,
; RUN-ARG: b = 0x0000000000000001, 0x0000000000000002, 0xffffffffffffffff, 0x0000000000000010,
; RUN-ARG: b = 0xfffffffffffff000, 0x0000000000000003, 0xffffffffffffffff, 0x0000000000000003,
; RUN-ARG: b = 0xffffffffffffffff*2, 0xfffffffffffffffe
; RUN-ARG: c = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, ptr addrspace(1) %b, i64 %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i64, ptr addrspace(1) %b, i32 %lane
  %b.value = load i64, ptr addrspace(1) %b.at
  %out.at = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  %update.dpp = call i64 @llvm.amdgcn.update.dpp.i64(i64 %c, i64 %a, i32 303, i32 15, i32 15, i1 true)
  %add = add i64 %update.dpp, %b.value
  store i64 %add, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx1100" }
