; Wrong value because amdgpu-isel rewrites `sdiv(-32, x) -> sign_extend, sint_to_fp, RCP, fmul, ftrunc, fp_to_sint, ...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0xe0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a) #0 {
entry:
  %sdiv = sdiv i8 %a, 32
  %sdiv1 = sdiv i8 -32, %sdiv
  store i8 %sdiv1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
