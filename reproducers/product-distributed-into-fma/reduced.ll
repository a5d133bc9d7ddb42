; Inaccurate `fadd` + `fmul` at O0 and O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xbf800000
; RUN-ARG: b = 0xbf800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fadd = fadd ninf float %b, 1.0
  %fmul = fmul contract float %fadd, %a
  store float %fmul, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
