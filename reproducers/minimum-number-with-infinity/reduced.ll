; Wrong value from `llvm.minimumnum` at O0 and O2, after amdgpu-isel
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %minimumnum = call float @llvm.minimumnum.f32(float 0x7FF0000000000000, float %a)
  store float %minimumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx1201" }
