; O0 stores 0x00000001 (1), O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0x3ff0000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b) #0 {
entry:
  %fmul = fmul double %b, %a
  %bitcast = bitcast double %fmul to <2 x i32>
  %extractelement = extractelement <2 x i32> %bitcast, i32 0
  store i32 %extractelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
