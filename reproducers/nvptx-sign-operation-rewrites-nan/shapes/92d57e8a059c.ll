; O2 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0xffc00000 (-qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0xbf800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp oeq float %b, -1.0
  call void @llvm.assume(i1 %fcmp)
  %copysign = call float @llvm.copysign.f32(float %a, float %b)
  store float %copysign, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)
declare void @llvm.assume(i1)

attributes #0 = { "target-cpu"="sm_90" }
