; O0 stores 0x7fffffff (+qNaN(0x3fffff)), O2 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0xfe003c00 (-4.26131803e+37)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3c00, 0xbc00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a) #0 {
entry:
  %sqrt = call <2 x half> @llvm.sqrt.v2f16(<2 x half> %a)
  %bitcast = bitcast <2 x half> %sqrt to i32
  %bitcast1 = bitcast i32 %bitcast to float
  %fneg = fneg float %bitcast1
  store float %fneg, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.sqrt.v2f16(<2 x half>)

attributes #0 = { "target-cpu"="sm_90" }
