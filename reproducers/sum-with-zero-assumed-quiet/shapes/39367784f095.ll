; O0 stores 0x7e01 (+qNaN(0x1)), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7c01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %round = call half @llvm.round.f16(half -0.0)
  %fadd = fadd half %round, %a
  %maximumnum = call half @llvm.maximumnum.f16(half %round, half %fadd)
  store half %maximumnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maximumnum.f16(half, half)
declare half @llvm.round.f16(half)

attributes #0 = { "target-cpu"="gfx950" }
