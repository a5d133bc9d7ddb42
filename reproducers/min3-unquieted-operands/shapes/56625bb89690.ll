; O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xbc00
; RUN-ARG: b = 0x7c01
; RUN-ARG: c = 0xbc00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, half %c) #0 {
entry:
  %maximumnum = call half @llvm.maximumnum.f16(half %b, half %c)
  %fmul = fmul half %maximumnum, -1.0
  %minimumnum = call half @llvm.minimumnum.f16(half %a, half %fmul)
  store half %minimumnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maximumnum.f16(half, half)
declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
