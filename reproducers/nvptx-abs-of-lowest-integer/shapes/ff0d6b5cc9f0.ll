; O0 stores 0x0000000000008000 (32768), O2 stores 0x0000000000008000 (32768), which is not allowed; the reference is 0xffffffffffff8000 (-32768)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x8000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %abs = call i16 @llvm.abs.i16(i16 %a, i1 false)
  %sext = sext i16 %abs to i64
  store i64 %sext, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.abs.i16(i16, i1)

attributes #0 = { "target-cpu"="sm_90" }
