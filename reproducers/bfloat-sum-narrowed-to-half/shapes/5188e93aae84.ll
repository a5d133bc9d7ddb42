; O2 stores 0xfe00 (-qNaN), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xcb01
; RUN-ARG: b = 0xd981
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b) #0 {
entry:
  %fpext = fpext bfloat %a to double
  %fpext1 = fpext bfloat %b to double
  %fdiv = fdiv double %fpext, %fpext1
  %fptrunc = fptrunc double %fdiv to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
