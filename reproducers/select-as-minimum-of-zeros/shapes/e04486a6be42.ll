; O0 stores 0x7fc10000 (+qNaN(0x10000)), O2 stores 0x7fc10000 (+qNaN(0x10000)), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f81
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to float
  %fcmp = fcmp ult float %fpext, 1.0
  %select = select i1 %fcmp, float 1.0, float %fpext
  store float %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
