; O2 stores 0x7fc1 (+qNaN(0x1)), which is not allowed; the reference is 0x3f80 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x7f81
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat 1.0, bfloat %a)
  %fcmp = fcmp une bfloat %minnum, %minnum
  %select = select i1 %fcmp, bfloat %a, bfloat %minnum
  store bfloat %select, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.minnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx1100" }
