; O0 stores 0x7fffffff (+qNaN(0x3fffff)), O2 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0xffc00000 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0x1
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, i1 %b) #0 {
entry:
  %bitcast = bitcast float %a to i32
  %or = or i32 %bitcast, -2147483648
  %bitcast1 = bitcast i32 %or to float
  br i1 %b, label %block, label %block1

block:
  br label %block1

block1:
  store float %bitcast1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
