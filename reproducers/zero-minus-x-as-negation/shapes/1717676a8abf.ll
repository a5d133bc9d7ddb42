; O0 stores 0x8000 (-0.0), O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x0000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fneg = fneg double %a
  %fptrunc = fptrunc double %fneg to bfloat
  %fadd = fadd bfloat 0.0, %fptrunc
  store bfloat %fadd, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
