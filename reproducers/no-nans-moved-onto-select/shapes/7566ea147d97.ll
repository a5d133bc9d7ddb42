; O2 stores 0xfff8000000000001 (-qNaN(0x1)), which is not allowed; the reference is 0xbff0000000000000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x7ff0000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fcmp = fcmp oge double 1.0, %a
  %select = select i1 %fcmp, double %a, double 1.0
  %fneg = fneg nnan nsz double %select
  store double %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
