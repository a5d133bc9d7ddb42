; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x80000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul = fmul float %b, %a
  %fpext = fpext float %fmul to double
  %fptrunc = fptrunc double %fpext to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
