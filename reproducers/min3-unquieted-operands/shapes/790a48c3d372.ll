; O2 stores 0xfe01 (-qNaN(0x1)), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7c01
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, half %c) #0 {
entry:
  %maximumnum = call half @llvm.maximumnum.f16(half %c, half %a)
  %fsub = fsub half -0.0, %maximumnum
  %minimumnum = call half @llvm.minimumnum.f16(half %b, half %fsub)
  store half %minimumnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maximumnum.f16(half, half)
declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx942" }
