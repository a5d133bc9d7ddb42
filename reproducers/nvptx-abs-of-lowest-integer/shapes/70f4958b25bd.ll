; O0 stores 0x0000000000000000 (0), O2 stores 0x0000000000000000 (0), which is not allowed; the reference is 0x8000000000000000 (-9223372036854775808)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x8000000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i64 %a) #0 {
entry:
  %abs = call i64 @llvm.abs.i64(i64 %a, i1 false)
  %smin = call i64 @llvm.smin.i64(i64 %abs, i64 0)
  store i64 %smin, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.abs.i64(i64, i1)
declare i64 @llvm.smin.i64(i64, i64)

attributes #0 = { "target-cpu"="sm_90" }
