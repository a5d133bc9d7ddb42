; O2 stores 0xffffffffffffffff (-1), which is not allowed; the reference is 0xfffffffffffffffd (-3)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0xffffffffffffffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i64 %a) #0 {
entry:
  %add = add i64 %a, %a
  %icmp = icmp ult i64 %add, %a
  %sext = sext i1 %icmp to i64
  %add1 = add i64 %add, %sext
  store i64 %add1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
