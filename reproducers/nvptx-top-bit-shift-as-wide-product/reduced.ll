; Wrong value from `shl` + `sext` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0xffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %shl = shl nsw i16 %a, 15
  %sext = sext i16 %shl to i32
  store i32 %sext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
