; Wrong quiet bit of a NaN from `llvm.canonicalize` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %canonicalize = call contract float @llvm.canonicalize.f32(float %a)
  store float %canonicalize, ptr addrspace(1) %out
  ret void
}

declare float @llvm.canonicalize.f32(float)

attributes #0 = { "target-cpu"="sm_90" }
