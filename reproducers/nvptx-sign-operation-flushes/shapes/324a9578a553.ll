; O0 stores 0x80000000 (-0.0), O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x807fffff (-1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x0
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x007fffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i1 %a, float %b, float %c) #0 {
entry:
  %bitcast = bitcast float %c to i32
  %xor = xor i32 %bitcast, -2147483648
  %bitcast1 = bitcast i32 %xor to float
  %select = select i1 %a, float %b, float %bitcast1
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
