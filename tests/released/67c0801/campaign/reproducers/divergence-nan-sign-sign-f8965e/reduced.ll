; O0 and O2 legally differ in the NaN sign of `fmul` + `fsub -0.0`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul = fmul float %a, %b
  %fsub = fsub float -0.0, %fmul
  store float %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
