; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00145331 (+1.86655338e-39)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x37e4533153d9c8a7
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, float %b, float %c) #0 {
entry:
  %fdiv = fdiv float %c, %b
  store float %fdiv, ptr addrspace(1) %out
  %fptrunc = fptrunc double %a to float
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fptrunc, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
