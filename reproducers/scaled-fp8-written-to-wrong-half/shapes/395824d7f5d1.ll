; Wrong value from `llvm.amdgcn.cvt.scalef32.pk.fp4.bf16` at O2, after si-fold-operands
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, float %b) #0 {
entry:
  %opaque = call i32 @llvm.amdgcn.cvt.scalef32.pk.fp4.bf16(i32 %a, <2 x bfloat> <bfloat 1.0, bfloat 1.0>, float %b, i32 2)
  store i32 %opaque, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.cvt.scalef32.pk.fp4.bf16(i32, <2 x bfloat>, float, i32)

attributes #0 = { "target-cpu"="gfx950" }
