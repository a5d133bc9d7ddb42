; O0 stores 0x3f800000 (+1.0), O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0xc03ffffd (-2.99999928)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*4
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f80
; RUN-ARG: c = 0x3f80
; RUN-ARG: d = 0x007fffff
; RUN-ARG: e = 0xff7fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, bfloat %b, bfloat %c, float %d, float %e) #0 {
entry:
  %fdiv = fdiv bfloat %b, %c
  store bfloat %fdiv, ptr addrspace(1) %out
  %fma = call float @llvm.fma.f32(float %e, float %d, float %a)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fma, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.fma.f32(float, float, float)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
