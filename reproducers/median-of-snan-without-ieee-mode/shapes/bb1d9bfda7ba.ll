; O2 stores 0x4000 (+2.0), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x4000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fmed3 = call half @llvm.amdgcn.fmed3.f16(half %a, half 0xH7C01, half %b)
  store half %fmed3, ptr addrspace(1) %out
  ret void
}

declare half @llvm.amdgcn.fmed3.f16(half, half, half)

attributes #0 = { "target-cpu"="gfx1201" }
