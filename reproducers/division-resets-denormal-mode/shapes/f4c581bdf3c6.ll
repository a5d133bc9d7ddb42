; O0 stores 0x80000000 (-0.0), O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x80008000 (-4.59177481e-41)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0xb790000000000001
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, double %b, float %c) #0 {
entry:
  %fdiv = fdiv float %a, %c
  store float %fdiv, ptr addrspace(1) %out
  %fptrunc = fptrunc double %b to float
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fptrunc, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
