; Wrong value from `fneg` + `fptosi` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x3e00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fneg = fneg half %a
  %fptosi = fptosi half %fneg to i16
  store i16 %fptosi, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
