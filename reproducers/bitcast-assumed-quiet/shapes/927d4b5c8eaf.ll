; O0 stores 0x7f803bff (+sNaN(0x3bff)), which is not allowed; the reference is 0x7fc03bff (+qNaN(0x3bff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %bitcast = bitcast <2 x half> <half 0xH3BFF, half 0xH7F80> to float
  %canonicalize = call float @llvm.canonicalize.f32(float %bitcast)
  store float %canonicalize, ptr addrspace(1) %out
  ret void
}

declare float @llvm.canonicalize.f32(float)

attributes #0 = { "target-cpu"="gfx1201" }
