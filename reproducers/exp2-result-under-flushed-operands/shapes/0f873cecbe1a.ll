; O0 stores 0x0000 (+0.0), 16 ULP from the reference, where the bound is 2; O2 stores 0x0000 (+0.0), 16 ULP from the reference, where the bound is 2; allowed are 0x000e (+1.28569695e-39) to 0x0012 (+1.65303893e-39)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0xc301
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %opaque = call bfloat @llvm.exp2.bf16(bfloat %a)
  store bfloat %opaque, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.exp2.bf16(bfloat)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
