; O0 stores 0x7fff (+qNaN(0x3f)), O2 stores 0x7fff (+qNaN(0x3f)), which is not allowed; the reference is 0xffc0 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*4
; RUN-ARG: a = 0x7fc0, 0x3f80*3
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <4 x bfloat> %a) #0 {
entry:
  %bitcast = bitcast <4 x bfloat> %a to <4 x i16>
  %or = or <4 x i16> %bitcast, <i16 -32768, i16 -32768, i16 -32768, i16 -32768>
  %bitcast1 = bitcast <4 x i16> %or to <4 x bfloat>
  store volatile <4 x bfloat> %bitcast1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
