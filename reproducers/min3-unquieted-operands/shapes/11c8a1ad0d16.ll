; O2 stores 0x3f800000 (+1.0), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %maximumnum = call float @llvm.maximumnum.f32(float %a, float %c)
  %fneg = fneg float %maximumnum
  %minimumnum = call float @llvm.minimumnum.f32(float %fneg, float %b)
  store float %minimumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maximumnum.f32(float, float)
declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
