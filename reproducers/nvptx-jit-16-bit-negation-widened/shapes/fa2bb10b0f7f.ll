; O0 stores 0x4000 (16384), O2 stores 0x4000 (16384), which is not allowed; the reference is 0xc000 (-16384)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0xff00
; RUN-ARG: b = 0x0001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b) #0 {
entry:
  %mul = mul i16 -128, %a
  %ashr = ashr i16 %mul, %b
  store i16 %ashr, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
