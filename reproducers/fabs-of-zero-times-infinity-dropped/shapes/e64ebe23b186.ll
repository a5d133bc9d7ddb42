; O2 stores 0xffc0 (-qNaN), which is not allowed; the reference is 0x7fc0 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat 0xRFF80, bfloat %a)
  %fmul = fmul bfloat -0.0, %minnum
  %fabs = call bfloat @llvm.fabs.bf16(bfloat %fmul)
  store bfloat %fabs, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.fabs.bf16(bfloat)
declare bfloat @llvm.minnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx942" }
