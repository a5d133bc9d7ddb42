; O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x80800000 (-1.17549435e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x380fffffe0000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fptrunc = fptrunc double %a to float
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float -1.0, float %fptrunc)
  store float %fmul.legacy, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
