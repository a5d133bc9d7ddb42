; Crash compiling `select` + `bitcast` + `llvm.fabs` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x3f800000*4
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <4 x float> %a) #0 {
entry:
  %select = select <4 x i1> <i1 true, i1 false, i1 false, i1 true>, <4 x float> %a, <4 x float> <float 0x7FF8000000000000, float -0.0, float 1.0, float -0.5>
  %bitcast = bitcast <4 x float> %select to <8 x half>
  %fabs = call <8 x half> @llvm.fabs.v8f16(<8 x half> %bitcast)
  store <8 x half> %fabs, ptr addrspace(1) %out
  ret void
}

declare <8 x half> @llvm.fabs.v8f16(<8 x half>)

attributes #0 = { "target-cpu"="sm_90" }
