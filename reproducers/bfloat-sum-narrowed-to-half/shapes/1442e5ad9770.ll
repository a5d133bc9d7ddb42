; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8002 (-1.1920929e-07)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xcaff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to double
  %fdiv = fdiv double 1.0, %fpext
  %fptrunc = fptrunc double %fdiv to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
