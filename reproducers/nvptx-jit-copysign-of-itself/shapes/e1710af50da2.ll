; O0 stores 0x0000000000000000 (0), which is not allowed; the reference is 0x8000000000000000 (-9223372036854775808)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x8000000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %copysign = call double @llvm.copysign.f64(double %a, double %a)
  %bitcast = bitcast double %copysign to i64
  %and = and i64 %bitcast, -9223372036854775808
  store i64 %and, ptr addrspace(1) %out
  ret void
}

declare double @llvm.copysign.f64(double, double)

attributes #0 = { "target-cpu"="sm_90" }
