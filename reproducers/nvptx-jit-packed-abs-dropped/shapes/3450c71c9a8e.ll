; O2 stores 0x9000 (-0.00048828125), which is not allowed; the reference is 0x1000 (+0.00048828125)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3d2f9000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %bitcast = bitcast float %a to i32
  %and = and i32 %bitcast, 2147483647
  %bitcast1 = bitcast i32 %and to float
  %bitcast2 = bitcast float %bitcast1 to <2 x half>
  %fabs = call <2 x half> @llvm.fabs.v2f16(<2 x half> %bitcast2)
  store <2 x half> %fabs, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.fabs.v2f16(<2 x half>)

attributes #0 = { "target-cpu"="sm_90" }
