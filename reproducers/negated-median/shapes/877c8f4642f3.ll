; O2 stores 0xbff0000000000000 (-1.0), which is not allowed; the reference is 0x3ff0000000000000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x7e00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0xbc00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, half %c) #0 {
entry:
  %fmed3 = call half @llvm.amdgcn.fmed3.f16(half %c, half %b, half %a)
  %fpext = fpext half %fmed3 to double
  %fneg = fneg double %fpext
  store double %fneg, ptr addrspace(1) %out
  ret void
}

declare half @llvm.amdgcn.fmed3.f16(half, half, half)

attributes #0 = { "target-cpu"="gfx950" }
