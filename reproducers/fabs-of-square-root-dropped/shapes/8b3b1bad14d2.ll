; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x8000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %sqrt = call nnan nsz bfloat @llvm.sqrt.bf16(bfloat %a)
  %copysign = call bfloat @llvm.copysign.bf16(bfloat %sqrt, bfloat 1.0)
  store bfloat %copysign, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)
declare bfloat @llvm.sqrt.bf16(bfloat)

attributes #0 = { "target-cpu"="gfx1201" }
