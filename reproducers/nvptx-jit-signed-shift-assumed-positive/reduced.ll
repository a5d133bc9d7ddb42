; Wrong value from `or` + `ashr` + `llvm.ldexp` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x3f800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %a, float %b) #0 {
entry:
  %or = or i32 %a, -2147483648
  %ashr = ashr i32 %or, 1
  %ldexp = call float @llvm.ldexp.f32.i32(float %b, i32 %ashr)
  store float %ldexp, ptr addrspace(1) %out
  ret void
}

declare float @llvm.ldexp.f32.i32(float, i32)

attributes #0 = { "target-cpu"="sm_90" }
