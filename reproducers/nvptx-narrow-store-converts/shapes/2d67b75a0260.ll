; O0 stores 0x00 (0), O2 stores 0x00 (0), which is not allowed; the reference is 0x3c (60)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01*2
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x i8> %a, half %b, half %c) #0 {
entry:
  %fmul = fmul half %b, %c
  %bitcast = bitcast half %fmul to <2 x i8>
  %shufflevector = shufflevector <2 x i8> %bitcast, <2 x i8> %a, <2 x i32> <i32 1, i32 0>
  store <2 x i8> %shufflevector, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
