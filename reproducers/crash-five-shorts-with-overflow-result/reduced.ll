; Crash compiling `llvm.uadd.with.overflow` at O2, in amdgpu-isel (`DAGTypeLegalizer::WidenVecOp_EXTEND_VECTOR_INREG`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*6
; RUN-ARG: a = 0x0001
; RUN-ARG: b = 0x0001*5
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 %a, <5 x i16> %b) #0 {
entry:
  %uadd.with.overflow = call { i16, i1 } @llvm.uadd.with.overflow.i16(i16 %a, i16 %a)
  %extractvalue = extractvalue { i16, i1 } %uadd.with.overflow, 0
  %insertelement = insertelement <5 x i16> %b, i16 %extractvalue, i32 2
  %insertelement1 = insertelement <5 x i16> %insertelement, i16 %a, i32 4
  store <5 x i16> %insertelement1, ptr addrspace(1) %out
  ret void
}

declare { i16, i1 } @llvm.uadd.with.overflow.i16(i16, i16)

attributes #0 = { "target-cpu"="gfx950" }
