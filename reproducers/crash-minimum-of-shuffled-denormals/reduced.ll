; Crash compiling `llvm.minnum` at O2, in amdgpu-isel (`SITargetLowering::performFCanonicalizeCombine`)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x3c00*8
; RUN-ARG: b = 0x3c00*8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x half> %a, <8 x half> %b) #0 {
entry:
  %shufflevector = shufflevector <8 x half> %a, <8 x half> <half 0xH03FF, half 0xH03FF, half 0xH03FF, half 0xH03FF, half 0xH03FF, half 0xH03FF, half 0xH03FF, half 0xH03FF>, <8 x i32> <i32 4, i32 1, i32 0, i32 10, i32 12, i32 10, i32 2, i32 10>
  %minnum = call <8 x half> @llvm.minnum.v8f16(<8 x half> %shufflevector, <8 x half> %b)
  store <8 x half> %minnum, ptr addrspace(1) %out
  ret void
}

declare <8 x half> @llvm.minnum.v8f16(<8 x half>, <8 x half>)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
