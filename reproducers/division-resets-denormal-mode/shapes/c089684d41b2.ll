; O0 stores 0x80000000 (-0.0), O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x8000c040 (-6.89663052e-41)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*4
; RUN-ARG: a = 0x3f800000*3
; RUN-ARG: b = 0x3f800000*3
; RUN-ARG: c = 0x81800001
; RUN-ARG: d = 0x3ac04000
; RUN-ARG: e = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x float> %a, <3 x float> %b, float %c, float %d, float %e) #0 {
entry:
  %fdiv = fdiv <3 x float> %b, %b
  %fcmp = fcmp une <3 x float> %a, %fdiv
  %sext = sext <3 x i1> %fcmp to <3 x i32>
  store <3 x i32> %sext, ptr addrspace(1) %out
  %fma = call float @llvm.fma.f32(float %c, float %d, float %e)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 12
  store float %fma, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.fma.f32(float, float, float)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
