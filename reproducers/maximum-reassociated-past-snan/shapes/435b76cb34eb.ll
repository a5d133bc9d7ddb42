; O2 stores 0x4000 (+2.0), which is not allowed; the reference is 0x3f80 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x4000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat %a, bfloat 0xR7F81)
  %minnum1 = call bfloat @llvm.minnum.bf16(bfloat %minnum, bfloat 1.0)
  store bfloat %minnum1, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.minnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="sm_90" }
