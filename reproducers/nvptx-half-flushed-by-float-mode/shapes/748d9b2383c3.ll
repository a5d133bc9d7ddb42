; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x387fc000 (+6.09755516e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x03ff
; RUN-ARG: b = 0x3c00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fpext = fpext half %a to float
  %fpext1 = fpext half %b to float
  %minnum = call float @llvm.minnum.f32(float %fpext, float %fpext1)
  store float %minnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minnum.f32(float, float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
