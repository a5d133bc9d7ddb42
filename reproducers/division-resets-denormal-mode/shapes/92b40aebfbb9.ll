; O0 stores 0x80800000 (-1.17549435e-38), O2 stores 0x80800000 (-1.17549435e-38), which is not allowed; the reference is 0x007ffffe (+1.17549407e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x80800000
; RUN-ARG: b = 0x40000000
; RUN-ARG: c = 0x007fffff
; RUN-ARG: d = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c, float %d) #0 {
entry:
  %fdiv = fdiv float %d, %d
  %fmuladd = call float @llvm.fmuladd.f32(float %c, float %b, float %a)
  store float %fmuladd, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fdiv, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.fmuladd.f32(float, float, float)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
