; O0 stores 0x3c00 (+1.0), O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00*2
; RUN-ARG: b = 0x3c00, 0x7e00
; RUN-ARG: c = 0x0000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x half> %b, half %c) #0 {
entry:
  %maximum = call <2 x half> @llvm.maximum.v2f16(<2 x half> %b, <2 x half> %a)
  %extractelement = extractelement <2 x half> %maximum, i32 1
  %maximumnum = call half @llvm.maximumnum.f16(half %extractelement, half %c)
  store half %maximumnum, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.maximum.v2f16(<2 x half>, <2 x half>)
declare half @llvm.maximumnum.f16(half, half)

attributes #0 = { "target-cpu"="sm_90" }
