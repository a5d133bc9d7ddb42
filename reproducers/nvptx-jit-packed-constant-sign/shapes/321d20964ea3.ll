; O0 stores 0x3c00 (+1.0), O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*4
; RUN-ARG: a = half 0x0000, 0x3c00
; RUN-ARG: b = half 0x3c00*4
; RUN-ARG: c = 0x3c00*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, <2 x half> %c) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %a.at = getelementptr <2 x half>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x half>, ptr addrspace(1) %a.at
  %b.at = getelementptr <4 x half>, ptr addrspace(1) %b, i32 %lane
  %b.value = load <4 x half>, ptr addrspace(1) %b.at
  %shufflevector = shufflevector <4 x half> %b.value, <4 x half> <half poison, half poison, half -1.0, half poison>, <4 x i32> <i32 1, i32 0, i32 0, i32 6>
  %shufflevector1 = shufflevector <2 x half> %a.value, <2 x half> %c, <4 x i32> <i32 0, i32 0, i32 1, i32 0>
  %maximum = call <4 x half> @llvm.maximum.v4f16(<4 x half> %shufflevector, <4 x half> %shufflevector1)
  store <4 x half> %maximum, ptr addrspace(1) %out
  ret void
}

declare <4 x half> @llvm.maximum.v4f16(<4 x half>, <4 x half>)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
