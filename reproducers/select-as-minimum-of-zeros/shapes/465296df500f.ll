; O0 stores 0x8000 (-0.0), O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x8000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fcmp = fcmp olt bfloat %a, 0.0
  %select = select i1 %fcmp, bfloat %a, bfloat 0.0
  store bfloat %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
