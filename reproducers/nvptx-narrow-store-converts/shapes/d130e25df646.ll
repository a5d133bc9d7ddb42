; O0 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x3ff0000000000000
; RUN-ARG: c = 0x3ff0000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i1 %a, double %b, double %c) #0 {
entry:
  %select = select i1 %a, double %c, double %b
  %bitcast = bitcast double %select to i64
  %trunc = trunc i64 %bitcast to i8
  store i8 %trunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
