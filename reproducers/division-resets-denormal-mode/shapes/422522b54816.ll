; O0 stores 0xffc00000 (-qNaN), O2 stores 0xffc00000 (-qNaN), which is not allowed; the reference is 0x7f800000 (+inf)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x007fffff
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x3f800000
; RUN-ARG: e = 0x7f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c, float %d, float %e) #0 {
entry:
  %fdiv = fdiv float %d, %c
  store float %fdiv, ptr addrspace(1) %out
  %fma = call float @llvm.fma.f32(float %b, float %e, float %a)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fma, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.fma.f32(float, float, float)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
