; O0 stores 0x8000 (-0.0), O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x0000
; RUN-ARG: b = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fma = call half @llvm.fma.f16(half %a, half -1.0, half 0.0)
  %fmul = fmul half %fma, %b
  store half %fmul, ptr addrspace(1) %out
  ret void
}

declare half @llvm.fma.f16(half, half, half)

attributes #0 = { "target-cpu"="gfx950" }
