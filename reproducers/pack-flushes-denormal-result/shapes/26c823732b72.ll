; O0 stores 0x0000 (+0.0), 268 ULP from the reference, where the bound is 2; O2 stores 0x0000 (+0.0), 268 ULP from the reference, where the bound is 2; allowed are 0x010a (+1.58548355e-05) to 0x010d (+1.60336494e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xc4cc, 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a) #0 {
entry:
  %opaque = call <2 x half> @llvm.exp10.v2f16(<2 x half> %a)
  store <2 x half> %opaque, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.exp10.v2f16(<2 x half>)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx1201" }
