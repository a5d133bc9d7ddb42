; Wrong value from `llvm.fma` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00*2
; RUN-ARG: b = 0x3c00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, half %b) #0 {
entry:
  %insertelement = insertelement <2 x half> <half -1.0, half -1.0>, half %b, i32 1
  %fma = call <2 x half> @llvm.fma.v2f16(<2 x half> %insertelement, <2 x half> %insertelement, <2 x half> %a)
  store <2 x half> %fma, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.fma.v2f16(<2 x half>, <2 x half>, <2 x half>)

attributes #0 = { "target-cpu"="sm_90" }
