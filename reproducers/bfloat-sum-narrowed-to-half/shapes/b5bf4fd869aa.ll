; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x0094 (+8.82148743e-06)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xb214
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to float
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %fpext, float -1024.0)
  %fptrunc = fptrunc float %fmul.legacy to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx950" }
