; O2 stores 0xffe0 (-qNaN(0x20)), which is not allowed; the reference is 0x3fc0 (+1.5)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0xffa0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat -1.0, bfloat %a)
  %fmul = fmul bfloat %minnum, -1.5
  %copysign = call bfloat @llvm.copysign.bf16(bfloat %fmul, bfloat 1.0)
  store bfloat %copysign, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)
declare bfloat @llvm.minnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx950" }
