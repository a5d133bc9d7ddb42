; O2 stores 0x7c00 (+inf), which is not allowed; the reference is 0x7000 (+8192.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xcb00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to float
  %fdiv = fdiv float %fpext, -1024.0
  %fptrunc = fptrunc float %fdiv to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
