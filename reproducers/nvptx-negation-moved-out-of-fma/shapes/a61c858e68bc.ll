; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x80000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fmul = fmul nsz contract float 0.25, %a
  %fadd = fadd contract float %fmul, -0.25
  %fneg = fneg float %fadd
  store float %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
