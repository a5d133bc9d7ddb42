; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x8000
; RUN-ARG: c = 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, <2 x half> %c) #0 {
entry:
  %maximum = call half @llvm.maximum.f16(half %b, half %a)
  %maximum1 = call half @llvm.maximum.f16(half %b, half -0.0)
  %insertelement = insertelement <2 x half> %c, half %maximum, i32 0
  %insertelement1 = insertelement <2 x half> %insertelement, half %maximum1, i32 1
  store <2 x half> %insertelement1, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maximum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
