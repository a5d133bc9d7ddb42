; O0 stores 0x01 (1), O2 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fmul = fmul half %b, %a
  %bitcast = bitcast half %fmul to i16
  %trunc = trunc i16 %bitcast to i8
  store i8 %trunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
