; O2 stores 0x4a000000 (+2097152.0), which is not allowed; the reference is 0x7f800000 (+inf)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %shl = shl i32 %a, 21
  %sitofp = sitofp i32 %shl to half
  %fpext = fpext half %sitofp to float
  store float %fpext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
