; Wrong combination of results because amdgpu-isel rewrites `fneg(RCP(fmul(x, APFloat(... -> RCP(fmul(x, APFloat(48640)))`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x7e00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fmul = fmul half 1.5, %a
  %rcp = call half @llvm.amdgcn.rcp.f16(half %fmul)
  %fneg = fneg half %rcp
  store half %fneg, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store half %rcp, ptr addrspace(1) %out.at
  ret void
}

declare half @llvm.amdgcn.rcp.f16(half)

attributes #0 = { "target-cpu"="gfx950" }
