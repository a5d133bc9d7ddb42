; O0 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %round = call <2 x half> @llvm.round.v2f16(<2 x half> <half 0xH7C01, half 0xHADB4>)
  store <2 x half> %round, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.round.v2f16(<2 x half>)

attributes #0 = { "target-cpu"="gfx1100" }
