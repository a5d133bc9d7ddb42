; O2 stores 0xbff0000000000000 (-1.0), which is not allowed; the reference is 0x3ff0000000000000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7fc00000
; RUN-ARG: c = 0xbf800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %fmed3 = call float @llvm.amdgcn.fmed3.f32(float %c, float %a, float %b)
  %fpext = fpext float %fmed3 to double
  %fmul = fmul double %fpext, -1.0
  store double %fmul, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx950" }
