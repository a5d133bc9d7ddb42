; Crash compiling `llvm.amdgcn.update.dpp` + `llvm.fshl` at O2, in gcn-dpp-combine (`GCNDPPCombine::createDPPInst`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 32
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x0000000000000001
; RUN-ARG: b = 0x0000000000000001
; RUN-ARG: c = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, i64 %b, i64 %c) #0 {
entry:
  %update.dpp = call i64 @llvm.amdgcn.update.dpp.i64(i64 0, i64 %a, i32 1, i32 15, i32 15, i1 false)
  %fshl = call i64 @llvm.fshl.i64(i64 %b, i64 %c, i64 %update.dpp)
  store i64 %fshl, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)
declare i64 @llvm.fshl.i64(i64, i64, i64)

attributes #0 = { "target-cpu"="gfx1100" }
