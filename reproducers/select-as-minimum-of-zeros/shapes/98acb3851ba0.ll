; O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7c01
; RUN-ARG: b = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fcmp = fcmp ugt half %a, -1.0
  %select = select i1 %fcmp, half -1.0, half %a
  %minimumnum = call half @llvm.minimumnum.f16(half %select, half %b)
  store half %minimumnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
