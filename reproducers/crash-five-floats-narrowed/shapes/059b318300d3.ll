; LLVM ERROR: Cannot select: t25: ch = store<(store (s80) into %ir.out.load, align 16, addrspace 1), trunc to v5f16> t22, t27, t29, undef:i64
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*6
; RUN-ARG: a = 0x3f800000*5
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <5 x float> %a) #0 {
entry:
  %fptrunc = fptrunc <5 x float> %a to <5 x half>
  store <5 x half> %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
