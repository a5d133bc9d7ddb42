; O2 stores 0x7e00 (+qNaN), which is not allowed; the reference is 0x3e00 (+1.5)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7e00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fcmp = fcmp ueq half 1.5, %a
  %select = select i1 %fcmp, i1 false, i1 true
  %select1 = select i1 %select, half %a, half 1.5
  store half %select1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
