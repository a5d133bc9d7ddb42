; O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x817fe000 (-4.69968152e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xc77fe000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %ldexp = call float @llvm.ldexp.f32.i32(float %a, i32 -140)
  store float %ldexp, ptr addrspace(1) %out
  ret void
}

declare float @llvm.ldexp.f32.i32(float, i32)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
