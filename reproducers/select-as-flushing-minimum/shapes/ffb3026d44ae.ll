; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x007fffff (+1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x007fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp oge float %a, %b
  %select = select nnan nsz i1 %fcmp, float %b, float %a
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx942" }
