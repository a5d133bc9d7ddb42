; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x0200 (+3.05175781e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x0400, 0x3c00
; RUN-ARG: b = 0xffffffff, 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x i32> %b) #0 {
entry:
  %ldexp = call <2 x half> @llvm.ldexp.v2f16.v2i32(<2 x half> %a, <2 x i32> %b)
  store <2 x half> %ldexp, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.ldexp.v2f16.v2i32(<2 x half>, <2 x i32>)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx1201" }
