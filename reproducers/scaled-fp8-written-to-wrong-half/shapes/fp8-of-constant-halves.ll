; Wrong value from `llvm.amdgcn.cvt.scalef32.pk.fp8.f16` at O2, after si-fold-operands
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x0001*2
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i16> %a, float %b) #0 {
entry:
  %opaque = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.f16(<2 x i16> %a, <2 x half> <half 1.0, half 1.0>, float %b, i1 true)
  store <2 x i16> %opaque, ptr addrspace(1) %out
  ret void
}

declare <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.f16(<2 x i16>, <2 x half>, float, i1)

attributes #0 = { "target-cpu"="gfx950" }
