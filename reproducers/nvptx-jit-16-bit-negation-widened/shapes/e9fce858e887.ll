; O2 stores 0x4000 (16384), which is not allowed; the reference is 0xc000 (-16384)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x0001
; RUN-ARG: b = 0x8000
; RUN-ARG: c = 0x0001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b, i16 %c) #0 {
entry:
  %add = add i16 %b, %a
  %sub = sub i16 %a, %add
  %ashr = ashr i16 %sub, %c
  store i16 %ashr, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
