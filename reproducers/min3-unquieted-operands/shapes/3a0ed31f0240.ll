; O2 stores 0xff800000 (-inf), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %minimumnum = call float @llvm.minimumnum.f32(float %a, float %b)
  %fsub = fsub float -0.0, %minimumnum
  %maximumnum = call float @llvm.maximumnum.f32(float 0xFFF0000000000000, float %fsub)
  store float %maximumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maximumnum.f32(float, float)
declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
