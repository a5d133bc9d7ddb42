; O0 stores 0xfe01 (-qNaN(0x1)), O2 stores 0xfe01 (-qNaN(0x1)), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7c01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fsub = fsub half 0.0, %a
  %fcmp = fcmp oge half %fsub, 1.0
  %select = select i1 %fcmp, half %fsub, half 1.0
  store half %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
