; O2 stores 0xbc00 (-1.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x0000
; RUN-ARG: c = 0x7c01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, half %c) #0 {
entry:
  %minnum = call half @llvm.minnum.f16(half %b, half %a)
  %fmul = fmul half %minnum, -1.0
  %maxnum = call half @llvm.maxnum.f16(half %c, half %fmul)
  store half %maxnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maxnum.f16(half, half)
declare half @llvm.minnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
