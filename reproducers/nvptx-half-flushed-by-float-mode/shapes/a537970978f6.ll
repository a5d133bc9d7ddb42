; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x03ff (+6.09755516e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x387fdfff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %copysign = call float @llvm.copysign.f32(float %b, float %a)
  %fpext = fpext float %copysign to double
  %fptrunc = fptrunc double %fpext to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
