; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x80000000 (-0.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xbf7fffff
; RUN-ARG: b = 0x80800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul = fmul float %b, %a
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %fmul, float %fmul)
  %fneg = fneg float %fmul.legacy
  store float %fneg, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx1100" }
