; O0 stores 0x80000000 (-0.0), O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x80000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fcmp = fcmp ogt float 0.0, %a
  %select = select i1 %fcmp, float %a, float 0.0
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
