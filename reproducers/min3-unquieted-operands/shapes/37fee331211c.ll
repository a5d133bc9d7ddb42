; O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0x40000000 (+2.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x40000000
; RUN-ARG: b = 0x7f800001
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %maximumnum = call float @llvm.maximumnum.f32(float %a, float %b)
  %fneg = fneg float %maximumnum
  %fneg1 = fneg float %fneg
  %maximumnum1 = call float @llvm.maximumnum.f32(float %fneg1, float %c)
  store float %maximumnum1, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maximumnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
