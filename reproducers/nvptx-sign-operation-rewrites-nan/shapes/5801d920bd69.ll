; O0 stores 0x7fffffff (+qNaN(0x3fffff)), O2 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7fc00000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float noundef nofpclass(63) %a, float %b) #0 {
entry:
  %copysign = call float @llvm.copysign.f32(float %b, float %a)
  store float %copysign, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)

attributes #0 = { "target-cpu"="sm_90" }
