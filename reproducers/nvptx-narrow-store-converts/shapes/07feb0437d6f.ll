; O0 stores 0x01 (1), O2 stores 0x01 (1), which is not allowed; the reference is 0x80 (-128)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x3f80
; RUN-ARG: b = 0x3f80
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b) #0 {
entry:
  %fmul = fmul bfloat %a, %b
  %bitcast = bitcast bfloat %fmul to <2 x i8>
  %extractelement = extractelement <2 x i8> %bitcast, i32 0
  store i8 %extractelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
