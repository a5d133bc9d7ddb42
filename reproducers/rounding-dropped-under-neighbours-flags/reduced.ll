; Wrong value after amdgpu-isel rewrites `fsub nnan ninf contract(x, fp_exte... -> fadd nnan ninf contract(x, fp_exte...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3dcccccd
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %fsub = fsub nsz float %a, %b
  %fptrunc = fptrunc float %fsub to half
  %fneg = fneg half %fptrunc
  %fpext = fpext half %fneg to float
  %fadd = fadd nnan ninf contract float %fpext, %c
  store float %fadd, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
