; O2 stores 0x8080 (-1.17549435e-38), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x807fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fptrunc = fptrunc float %a to bfloat
  %fcmp = fcmp oge bfloat %fptrunc, 0.0
  %select = select i1 %fcmp, bfloat %fptrunc, bfloat 0.0
  store bfloat %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx1100" }
