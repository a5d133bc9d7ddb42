; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x8000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %sqrt = call nnan nsz half @llvm.sqrt.f16(half %a)
  %copysign = call half @llvm.copysign.f16(half %sqrt, half 1.0)
  store half %copysign, ptr addrspace(1) %out
  ret void
}

declare half @llvm.copysign.f16(half, half)
declare half @llvm.sqrt.f16(half)

attributes #0 = { "target-cpu"="gfx950" }
