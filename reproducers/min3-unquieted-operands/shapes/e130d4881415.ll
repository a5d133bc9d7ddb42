; O0 stores 0x7c00 (+inf), O2 stores 0x7c00 (+inf), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %minimumnum = call half @llvm.minimumnum.f16(half %a, half 0xH7C00)
  store half %minimumnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx942" }
