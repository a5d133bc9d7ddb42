; O2 stores 0xffc00000 (-qNaN), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %uitofp = uitofp i32 %a to float
  %fmul = fmul float %uitofp, 0x7FF0000000000000
  %copysign = call float @llvm.copysign.f32(float %fmul, float %uitofp)
  store float %copysign, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
