; O2 stores 0x801ffffffffffffd (-4.4501477170144013e-308), which is not allowed; the reference is 0x801ffffffffffffc (-4.450147717014401e-308)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x4008000000000000
; RUN-ARG: b = 0x800fffffffffffff
; RUN-ARG: c = 0x0010000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b, double %c) #0 {
entry:
  %fneg = fneg double %a
  %fmul = fmul double %b, %fneg
  %fsub = fsub contract double %c, %fmul
  store double %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
