; O0 stores 0x7fffffff3f800000 (+qNaN(0x7ffff3f800000)), O2 stores 0x7fffffff3f800000 (+qNaN(0x7ffff3f800000)), which is not allowed; the reference is 0xffc000003f800000 (-2.247116950146618e+307)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3f800000*2
; RUN-ARG: b = 0x3f800000, 0x7fc00000
; RUN-ARG: c = 0xbf800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a, <2 x float> %b, float %c) #0 {
entry:
  %fmul = fmul <2 x float> %b, %a
  %bitcast = bitcast <2 x float> %fmul to double
  %fpext = fpext float %c to double
  %copysign = call double @llvm.copysign.f64(double %bitcast, double %fpext)
  store double %copysign, ptr addrspace(1) %out
  ret void
}

declare double @llvm.copysign.f64(double, double)

attributes #0 = { "target-cpu"="sm_90" }
