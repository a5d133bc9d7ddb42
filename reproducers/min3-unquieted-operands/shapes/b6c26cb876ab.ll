; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00, 0x0000
; RUN-ARG: b = 0x7c01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, half %b) #0 {
entry:
  %vector.reduce.fmax = call half @llvm.vector.reduce.fmax.v2f16(<2 x half> %a)
  %maxnum = call half @llvm.maxnum.f16(half %b, half %vector.reduce.fmax)
  store half %maxnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maxnum.f16(half, half)
declare half @llvm.vector.reduce.fmax.v2f16(<2 x half>)

attributes #0 = { "target-cpu"="gfx950" }
