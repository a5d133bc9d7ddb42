; O2 stores 0x40000000 (+2.0), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x40000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %minnum = call float @llvm.minnum.f32(float 1.0, float %a)
  %minnum1 = call float @llvm.minnum.f32(float 0x7FF0000020000000, float %minnum)
  store float %minnum1, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="sm_90" }
