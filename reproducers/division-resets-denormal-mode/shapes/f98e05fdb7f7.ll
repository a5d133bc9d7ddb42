; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00fffffe (+2.35098842e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x007fffff
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, i32 %c, float %d) #0 {
entry:
  %fdiv = fdiv float %d, %a
  store float %fdiv, ptr addrspace(1) %out
  %ldexp = call float @llvm.ldexp.f32.i32(float %b, i32 %c)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %ldexp, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.ldexp.f32.i32(float, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
