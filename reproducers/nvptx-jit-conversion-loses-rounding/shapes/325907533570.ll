; O2 stores 0x0002 (2), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x3e00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fpext = fpext half %a to double
  %copysign = call double @llvm.copysign.f64(double %fpext, double 1.0)
  %fptosi = fptosi double %copysign to i16
  store i16 %fptosi, ptr addrspace(1) %out
  ret void
}

declare double @llvm.copysign.f64(double, double)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
