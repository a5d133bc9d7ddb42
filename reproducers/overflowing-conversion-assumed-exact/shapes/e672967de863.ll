; O2 stores 0x4380000000000000 (+1.4411518807585587e+17), which is not allowed; the reference is 0x7ff0000000000000 (+inf)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a) #0 {
entry:
  %shl = shl i64 %a, 57
  %sitofp = sitofp i64 %shl to half
  %fpext = fpext half %sitofp to double
  store double %fpext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
