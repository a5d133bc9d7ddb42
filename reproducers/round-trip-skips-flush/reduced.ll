; Wrong combination of results because InstCombinePass rewrites `fptrunc(fpext(x)) -> fpext(x)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*4
; RUN-ARG: a = 0x03ff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fpext = fpext half %a to double
  %fptrunc = fptrunc double %fpext to float
  %fpext1 = fpext float %fptrunc to double
  %fptrunc1 = fptrunc double %fpext1 to half
  store half %fptrunc1, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fptrunc, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
