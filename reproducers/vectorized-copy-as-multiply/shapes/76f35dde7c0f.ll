; O2 stores 0x7e01 (+qNaN(0x1)), which is not allowed; the reference is 0x7c01 (+sNaN(0x1))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7c01
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, <2 x half> %c) #0 {
entry:
  %fmul = fmul half %a, %b
  %insertelement = insertelement <2 x half> %c, half %fmul, i32 0
  %insertelement1 = insertelement <2 x half> %insertelement, half %a, i32 1
  store <2 x half> %insertelement1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
