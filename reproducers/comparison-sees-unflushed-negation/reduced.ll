; Wrong value after amdgpu-isel rewrites `setcc une(x, y) -> v_cmp_neq_f32`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x00000000
; RUN-ARG: b = 0x007fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul = fmul float %b, -1.0
  %fcmp = fcmp une float %fmul, %a
  %select = select i1 %fcmp, float %fmul, float %a
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx1100" }
