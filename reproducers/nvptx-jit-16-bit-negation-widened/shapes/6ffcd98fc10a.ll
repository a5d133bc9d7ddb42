; O0 stores 0xffff (-1), O2 stores 0xffff (-1), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x8000
; RUN-ARG: b = 0x8000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b) #0 {
entry:
  %sub = sub i16 0, %a
  %sdiv = sdiv i16 %sub, %b
  store i16 %sdiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
