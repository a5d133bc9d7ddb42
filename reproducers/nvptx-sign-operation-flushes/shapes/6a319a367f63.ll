; O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x807fffff (-1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xbf800000
; RUN-ARG: b = 0x007fffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp ole float %a, -1.0
  call void @llvm.assume(i1 %fcmp)
  %copysign = call float @llvm.copysign.f32(float %b, float %a)
  store float %copysign, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)
declare void @llvm.assume(i1)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
