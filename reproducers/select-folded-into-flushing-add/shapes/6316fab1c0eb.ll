; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x007fffff (+1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x0
; RUN-ARG: c = 0x007fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, i1 %b, float %c) #0 {
entry:
  %fadd = fadd float %a, %c
  %select = select nnan i1 %b, float %fadd, float %c
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
