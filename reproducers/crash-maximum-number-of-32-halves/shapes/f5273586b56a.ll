; LLVM ERROR: Cannot select: t24: v32f16 = fminimumnum t31, t33
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*32
; RUN-ARG: a = 0x3c00*32
; RUN-ARG: b = 0x3c00*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <32 x half> %a, <32 x half> %b) #0 {
entry:
  %minimumnum = call <32 x half> @llvm.minimumnum.v32f16(<32 x half> %a, <32 x half> %b)
  store <32 x half> %minimumnum, ptr addrspace(1) %out
  ret void
}

declare <32 x half> @llvm.minimumnum.v32f16(<32 x half>, <32 x half>)

attributes #0 = { "amdgpu-ieee"="false" "target-cpu"="gfx950" }
