; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x3ff00000 (+1.875)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %opaque = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 1065353216, i1 true)
  store <2 x float> %opaque, ptr addrspace(1) %out
  ret void
}

declare <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32, i1)

attributes #0 = { "target-cpu"="gfx1201" }
