; Wrong quiet bit of a NaN because SLPVectorizerPass rewrites `insertelement(insertelem... -> fmuladd(insertelement(.....`
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7c01
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, <2 x half> %c) #0 {
entry:
  %fmuladd = call half @llvm.fmuladd.f16(half %a, half %b, half %a)
  %insertelement = insertelement <2 x half> %c, half %fmuladd, i32 0
  %insertelement1 = insertelement <2 x half> %insertelement, half %a, i32 1
  store <2 x half> %insertelement1, ptr addrspace(1) %out
  ret void
}

declare half @llvm.fmuladd.f16(half, half, half)

attributes #0 = { "target-cpu"="gfx942" }
