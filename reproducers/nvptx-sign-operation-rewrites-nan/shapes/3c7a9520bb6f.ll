; O0 stores 0x7fff (+qNaN(0x3f)), O2 stores 0x7fff (+qNaN(0x3f)), which is not allowed; the reference is 0xffc0 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x7fc0
; RUN-ARG: b = 0x3f80*2
; RUN-ARG: c = 0x00000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, <2 x bfloat> %b, i32 %c) #0 {
entry:
  %bitcast = bitcast bfloat %a to i16
  %xor = xor i16 %bitcast, -32768
  %bitcast1 = bitcast i16 %xor to bfloat
  %insertelement = insertelement <2 x bfloat> %b, bfloat %bitcast1, i32 %c
  store <2 x bfloat> %insertelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
