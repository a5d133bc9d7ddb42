; Wrong value from `llvm.copysign` + `llvm.round` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xbf800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %copysign = call float @llvm.copysign.f32(float %a, float %a)
  %round = call float @llvm.round.f32(float %copysign)
  store float %round, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)
declare float @llvm.round.f32(float)

attributes #0 = { "target-cpu"="sm_90" }
