; O2 stores 0x7fffffff (2147483647), which is not allowed; the reference is 0xffc00000 (-4194304)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x7fc00000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %bitcast = bitcast float %a to i32
  %add = add i32 -2147483648, %bitcast
  store i32 %add, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
