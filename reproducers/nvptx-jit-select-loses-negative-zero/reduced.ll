; Wrong sign of zero from `fcmp` + `select` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0x3f800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp ord float %a, %b
  %select = select i1 %fcmp, float 1.0, float -0.0
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
