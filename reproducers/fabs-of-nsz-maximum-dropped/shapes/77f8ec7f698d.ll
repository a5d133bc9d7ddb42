; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x0000
; RUN-ARG: b = 0x8000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b) #0 {
entry:
  %fabs = call nnan bfloat @llvm.fabs.bf16(bfloat %a)
  %maximumnum = call nsz bfloat @llvm.maximumnum.bf16(bfloat %fabs, bfloat %b)
  %fabs1 = call bfloat @llvm.fabs.bf16(bfloat %maximumnum)
  store bfloat %fabs1, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.fabs.bf16(bfloat)
declare bfloat @llvm.maximumnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx1100" }
