; Wrong value from `llvm.minimumnum` + `llvm.maximumnum` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %minimumnum = call float @llvm.minimumnum.f32(float %a, float 1.0)
  %maximumnum = call float @llvm.maximumnum.f32(float %minimumnum, float 0.0)
  store float %maximumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maximumnum.f32(float, float)
declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "target-cpu"="sm_90" }
