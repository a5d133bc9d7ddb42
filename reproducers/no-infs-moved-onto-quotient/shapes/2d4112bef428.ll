; O2 stores 0x0000000000000000 (+0.0), which is not allowed; the reference is 0xfff8000000000000 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x7ff8000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fadd = fadd double %a, 0x7FF0000000000000
  %fneg = fneg ninf nsz double %fadd
  store double %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
