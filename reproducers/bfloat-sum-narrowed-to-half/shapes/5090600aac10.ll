; O2 stores 0x7fff (+qNaN(0x1ff)), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7f7f
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to float
  %fpext1 = fpext bfloat %a to float
  %fmuladd = call float @llvm.fmuladd.f32(float %fpext, float -1.0, float %fpext1)
  %fptrunc = fptrunc float %fmuladd to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fmuladd.f32(float, float, float)

attributes #0 = { "target-cpu"="sm_90" }
