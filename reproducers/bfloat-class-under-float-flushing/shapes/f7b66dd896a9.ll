; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x807f0000 (-1.1663108e-38)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x807f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to float
  %minimumnum = call float @llvm.minimumnum.f32(float %fpext, float 0.0)
  store float %minimumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx90a" }
