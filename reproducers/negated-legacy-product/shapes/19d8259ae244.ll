; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00800000 (+1.17549435e-38)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0xb80fffffe0000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, double %b) #0 {
entry:
  %fptrunc = fptrunc double %b to float
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %a, float %fptrunc)
  %fneg = fneg float %fmul.legacy
  store float %fneg, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx942" }
