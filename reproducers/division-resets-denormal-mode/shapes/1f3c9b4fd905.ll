; O0 stores 0x00000000 (+0.0), 2,040,943 ULP from the reference, where the bound is 3; O2 stores 0x00000000 (+0.0), 2,040,943 ULP from the reference, where the bound is 3; allowed are 0x001f246c (+2.85996609e-39) to 0x001f2471 (+2.85997309e-39)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0xc2b18001
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %fdiv = fdiv float %c, %a
  store float %fdiv, ptr addrspace(1) %out
  %opaque = call float @llvm.exp.f32(float %b)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %opaque, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.exp.f32(float)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
