; O2 stores 0xfe00 (-qNaN), which is not allowed; the reference is 0x7e00 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %maximumnum = call half @llvm.maximumnum.f16(half %a, half 0.0)
  %fmul = fmul half %maximumnum, 0xH7C00
  %fabs = call half @llvm.fabs.f16(half %fmul)
  store half %fabs, ptr addrspace(1) %out
  ret void
}

declare half @llvm.fabs.f16(half)
declare half @llvm.maximumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx1100" }
