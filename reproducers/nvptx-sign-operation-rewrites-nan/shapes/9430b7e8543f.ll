; O2 stores 0x7fff (32767), which is not allowed; the reference is 0x7e00 (32256)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x7e00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %bitcast = bitcast half %a to bfloat
  %bitcast1 = bitcast bfloat %bitcast to i16
  %and = and i16 %bitcast1, 32767
  store i16 %and, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
