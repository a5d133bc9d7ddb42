; O0 stores 0xff808000 (-sNaN(0x8000)), which is not allowed; the reference is 0xffc08000 (-qNaN(0x8000))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %bitcast = bitcast <2 x bfloat> <bfloat -0.0, bfloat 0xRFF80> to float
  %canonicalize = call float @llvm.canonicalize.f32(float %bitcast)
  store float %canonicalize, ptr addrspace(1) %out
  ret void
}

declare float @llvm.canonicalize.f32(float)

attributes #0 = { "target-cpu"="gfx950" }
