; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x80000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %sqrt = call nnan nsz float @llvm.sqrt.f32(float %a)
  %fptrunc = fptrunc float %sqrt to bfloat
  %fabs = call bfloat @llvm.fabs.bf16(bfloat %fptrunc)
  store bfloat %fabs, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.fabs.bf16(bfloat)
declare float @llvm.sqrt.f32(float)

attributes #0 = { "target-cpu"="gfx1201" }
