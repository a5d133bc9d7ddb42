; Crash compiling `llvm.amdgcn.fmed3` at O0-gisel, in amdgpu-regbank-combiner (`AMDGPURegBankCombinerImpl::runCustomAction`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0-gisel,O2-gisel
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fmed3 = call half @llvm.amdgcn.fmed3.f16(half %a, half 0.0, half 1.0)
  store half %fmed3, ptr addrspace(1) %out
  ret void
}

declare half @llvm.amdgcn.fmed3.f16(half, half, half)

attributes #0 = { "target-cpu"="gfx950" }
