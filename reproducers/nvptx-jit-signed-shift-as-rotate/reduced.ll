; Wrong value from `shl` + `ashr` + `add` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0xffffffffffffffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i64 %a) #0 {
entry:
  %shl = shl i64 %a, 1
  %ashr = ashr i64 %a, 63
  %add = add i64 %shl, %ashr
  store i64 %add, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
