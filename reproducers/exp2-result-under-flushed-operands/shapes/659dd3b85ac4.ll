; O0 stores 0x0000 (+0.0), 762 ULP from the reference, where the bound is 2; O2 stores 0x0000 (+0.0), 762 ULP from the reference, where the bound is 2; allowed are 0x02f8 (+4.529953e-05) to 0x02fb (+4.5478344e-05)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xc900, 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a) #0 {
entry:
  %opaque = call <2 x half> @llvm.exp.v2f16(<2 x half> %a)
  store <2 x half> %opaque, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.exp.v2f16(<2 x half>)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx1201" }
