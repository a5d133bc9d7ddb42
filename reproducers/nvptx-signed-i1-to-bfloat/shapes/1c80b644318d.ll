; O2 stores 0x3f80 (+1.0), which is not allowed; the reference is 0xbf80 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x1
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i1 %a) #0 {
entry:
  %sitofp = sitofp i1 %a to float
  %fptrunc = fptrunc float %sitofp to bfloat
  store bfloat %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
