; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, <2 x half> %c) #0 {
entry:
  %minnum = call half @llvm.minnum.f16(half %a, half %b)
  %minnum1 = call half @llvm.minnum.f16(half %a, half -0.0)
  %insertelement = insertelement <2 x half> %c, half %minnum, i32 0
  %insertelement1 = insertelement <2 x half> %insertelement, half %minnum1, i32 1
  store <2 x half> %insertelement1, ptr addrspace(1) %out
  ret void
}

declare half @llvm.minnum.f16(half, half)

attributes #0 = { "amdgpu-ieee"="false" "target-cpu"="gfx950" }
