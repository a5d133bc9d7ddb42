; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00fffffe (+2.35098842e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*18
; RUN-ARG: a = 0x0001
; RUN-ARG: b = 0x40000000
; RUN-ARG: c = 0x3f800000*4
; RUN-ARG: d = 0x007fffff
; RUN-ARG: e = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 %a, float %b, <4 x float> %c, float %d, i1 %e) #0 {
entry:
  %fmul = fmul float %b, %d
  %fdiv = fdiv <4 x float> %c, %c
  br i1 %e, label %block, label %block1

block:
  store i16 %a, ptr addrspace(1) %out
  br label %block1

block1:
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <4 x float> %fdiv, ptr addrspace(1) %out.at
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 32
  store float %fmul, ptr addrspace(1) %out.at1
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
