; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0xff95
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat 1.0, bfloat %a)
  %fmul = fmul ninf bfloat %minnum, 0.0
  store bfloat %fmul, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.minnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx1100" }
