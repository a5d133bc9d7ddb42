; O0 stores 0xc13c5001 (-11.7695322), which is not allowed; the reference is 0xc13c6000 (-11.7734375)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x414c5001
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fneg = fneg float %a
  %fptrunc = fptrunc float %fneg to half
  %fpext = fpext half %fptrunc to float
  %fadd = fadd nnan ninf contract float %fpext, %b
  store float %fadd, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
