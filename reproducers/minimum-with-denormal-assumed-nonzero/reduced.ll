; Wrong value because InstCombinePass rewrites `fcmp oeq(minnum(x, -1.17549421e-38), 0.0) -> false`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %minnum = call float @llvm.minnum.f32(float 0xB80FFFFFC0000000, float %a)
  %fcmp = fcmp oeq float %minnum, 0.0
  %select = select i1 %fcmp, float 0.0, float %minnum
  store float %select, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minnum.f32(float, float)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
