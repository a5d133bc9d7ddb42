; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x8001 (-5.96046448e-08)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %minnum = call half @llvm.minnum.f16(half 0xH8001, half %a)
  %fcmp = fcmp oeq half %minnum, 0.0
  %select = select i1 %fcmp, half 0.0, half %minnum
  store half %select, ptr addrspace(1) %out
  ret void
}

declare half @llvm.minnum.f16(half, half)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
