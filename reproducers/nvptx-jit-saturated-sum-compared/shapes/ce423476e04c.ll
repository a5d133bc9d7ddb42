; O2 stores 0x0001 (1), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x0001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %mul = mul i16 %a, 24
  %icmp = icmp eq i16 %mul, 0
  %select = select i1 %icmp, i16 1, i16 %mul
  %udiv = udiv i16 1, %select
  store i16 %udiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
