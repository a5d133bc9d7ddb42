; O0 stores 0xbf8000003f800000 (-0.007812501848093234), which is not allowed; the reference is 0x3f8000003f800000 (+0.007812501848093234)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3f800000, 0xbf800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a) #0 {
entry:
  %copysign = call <2 x float> @llvm.copysign.v2f32(<2 x float> %a, <2 x float> %a)
  %bitcast = bitcast <2 x float> %copysign to double
  %fneg = fneg double %bitcast
  store double %fneg, ptr addrspace(1) %out
  ret void
}

declare <2 x float> @llvm.copysign.v2f32(<2 x float>, <2 x float>)

attributes #0 = { "target-cpu"="sm_90" }
