; Crash compiling `llvm.scmp` at O0, in amdgpu-isel (`DAGTypeLegalizer::WidenVecOp_CMP`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*6
; RUN-ARG: a = 0x0000000000000001*6
; RUN-ARG: b = 0x0000000000000001*5, 0xffffffffffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <6 x i64> %a, <6 x i64> %b) #0 {
entry:
  %scmp = call <6 x i32> @llvm.scmp.v6i32.v6i64(<6 x i64> %b, <6 x i64> %a)
  store <6 x i32> %scmp, ptr addrspace(1) %out
  ret void
}

declare <6 x i32> @llvm.scmp.v6i32.v6i64(<6 x i64>, <6 x i64>)

attributes #0 = { "target-cpu"="gfx942" }
