; O0 stores 0x0000 (+0.0), 386 ULP from the reference, where the bound is 1; O2 stores 0x0000 (+0.0), 386 ULP from the reference, where the bound is 1; allowed are 0x0181 (+2.29477882e-05) to 0x0184 (+2.31266022e-05)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xcbb4, 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a) #0 {
entry:
  %opaque = call <2 x half> @llvm.exp2.v2f16(<2 x half> %a)
  store <2 x half> %opaque, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.exp2.v2f16(<2 x half>)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx1201" }
