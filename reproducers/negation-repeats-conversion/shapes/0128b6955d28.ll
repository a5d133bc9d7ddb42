; O0 stores 0x7fc10000 (+qNaN(0x10000)), O2 stores 0x7fc10000 (+qNaN(0x10000)), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7f81
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, bfloat %b) #0 {
entry:
  %fpext = fpext bfloat %b to double
  %fptrunc = fptrunc double %fpext to float
  %minimumnum = call float @llvm.minimumnum.f32(float %fptrunc, float %a)
  store float %minimumnum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
