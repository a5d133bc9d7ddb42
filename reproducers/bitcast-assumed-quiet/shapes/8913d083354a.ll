; O0 stores 0x7fc00001 (+qNaN(0x1)), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %bitcast = bitcast <2 x bfloat> <bfloat 0xR0001, bfloat 0xR7F80> to float
  %maximumnum = call float @llvm.maximumnum.f32(float %bitcast, float %a)
  store float %maximumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.maximumnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
