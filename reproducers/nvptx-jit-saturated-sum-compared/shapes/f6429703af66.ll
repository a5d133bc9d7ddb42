; O2 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i8 %a) #0 {
entry:
  %and = and i8 8, %a
  %icmp = icmp eq i8 %and, 0
  %select = select i1 %icmp, i8 1, i8 %and
  %sdiv = sdiv i8 1, %select
  store i8 %sdiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
