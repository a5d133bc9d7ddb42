; Crash compiling `llvm.round` + `fmul` at O0, in nvptx-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x3c00*3
; RUN-ARG: b = 0x3c00*3
; RUN-ARG: c = 0x3c00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <3 x half> %a, <3 x half> %b, half %c) #0 {
entry:
  %round = call <3 x half> @llvm.round.v3f16(<3 x half> %a)
  store <3 x half> %round, ptr addrspace(1) %out
  %insertelement = insertelement <3 x half> %a, half %c, i32 2
  %fmul = fmul <3 x half> %insertelement, %b
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store <3 x half> %fmul, ptr addrspace(1) %out.at
  ret void
}

declare <3 x half> @llvm.round.v3f16(<3 x half>)

attributes #0 = { "target-cpu"="sm_90" }
