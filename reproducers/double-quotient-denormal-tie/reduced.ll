; Wrong value after amdgpu-isel rewrites `fdiv(x, y) -> DIV_SCALE, fneg, RCP, fma, fmul, DIV_FMAS, ...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x0bc744845595c4c5
; RUN-ARG: b = 0x4e8f599f709ead80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b) #0 {
entry:
  %fdiv = fdiv double %a, %b
  store double %fdiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
