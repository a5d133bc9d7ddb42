; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x7c01
; RUN-ARG: c = 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, half %c) #0 {
entry:
  %fmed3 = call half @llvm.amdgcn.fmed3.f16(half 0xH7C00, half %a, half %c)
  %maxnum = call half @llvm.maxnum.f16(half %b, half %fmed3)
  store half %maxnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.amdgcn.fmed3.f16(half, half, half)
declare half @llvm.maxnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
