; O2 stores 0xfe01 (-qNaN(0x1)), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x7c01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fsub = fsub half 0.0, %b
  %fsub1 = fsub half -0.0, %fsub
  %minimumnum = call half @llvm.minimumnum.f16(half %a, half %fsub1)
  %fneg = fneg half %minimumnum
  store half %fneg, ptr addrspace(1) %out
  ret void
}

declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
