; O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %minnum = call half @llvm.minnum.f16(half %a, half -1.0)
  %minnum1 = call half @llvm.minnum.f16(half %minnum, half 0xH7C01)
  store half %minnum1, ptr addrspace(1) %out
  ret void
}

declare half @llvm.minnum.f16(half, half)

attributes #0 = { "target-cpu"="sm_90" }
