; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00
; RUN-ARG: d = 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, half %c, <2 x half> %d) #0 {
entry:
  %fmul = fmul half %b, %a
  %fmul1 = fmul half %c, -0.0
  %insertelement = insertelement <2 x half> %d, half %fmul, i32 0
  %insertelement1 = insertelement <2 x half> %insertelement, half %fmul1, i32 1
  store <2 x half> %insertelement1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
