; O0 stores 0x0000000000000002 (2), O2 stores 0x0000000000000002 (2), which is not allowed; the reference is 0x0000000000000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0xbe00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %bitcast = bitcast half %a to i16
  %xor = xor i16 %bitcast, -32768
  %bitcast1 = bitcast i16 %xor to half
  %fptoui = fptoui half %bitcast1 to i64
  store i64 %fptoui, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
