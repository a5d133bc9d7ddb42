; O0 stores 0xbc00 (-1.0), O2 stores 0xbc00 (-1.0), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xbc00bc00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %copysign = call float @llvm.copysign.f32(float %a, float 1.0)
  %bitcast = bitcast float %copysign to <2 x half>
  %fabs = call <2 x half> @llvm.fabs.v2f16(<2 x half> %bitcast)
  store <2 x half> %fabs, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.fabs.v2f16(<2 x half>)
declare float @llvm.copysign.f32(float, float)

attributes #0 = { "target-cpu"="sm_90" }
