; O0 stores 0x7fffffff (+qNaN(0x3fffff)), O2 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3c00, 0x7e00
; RUN-ARG: b = 0x3c00*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x half> %b) #0 {
entry:
  %fmul = fmul <2 x half> %a, %b
  %bitcast = bitcast <2 x half> %fmul to float
  %fcmp = fcmp oge float %bitcast, 1.0
  %select = select i1 %fcmp, float 1.0, float %bitcast
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
