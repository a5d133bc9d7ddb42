; O0 stores 0x7fff (+qNaN(0x3f)), O2 stores 0x7fff (+qNaN(0x3f)), which is not allowed; the reference is 0xffc0 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x0
; RUN-ARG: b = 0x7fc0
; RUN-ARG: c = 0x3f80
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i1 %a, bfloat %b, bfloat %c) #0 {
entry:
  %bitcast = bitcast bfloat %b to i16
  %or = or i16 %bitcast, -32768
  %bitcast1 = bitcast i16 %or to bfloat
  %select = select i1 %a, bfloat %c, bfloat %bitcast1
  store bfloat %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
