; O0 stores 0x7f952d2d (+sNaN(0x152d2d)), O2 stores 0x7f952d2d (+sNaN(0x152d2d)), which is not allowed; the reference is 0x7fd52d2d (+qNaN(0x152d2d))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0xb41000007f952d2d
; RUN-ARG: c = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b, i32 %c) #0 {
entry:
  %fmul = fmul double %b, %a
  %bitcast = bitcast double %fmul to <2 x float>
  %extractelement = extractelement <2 x float> %bitcast, i32 %c
  %canonicalize = call float @llvm.canonicalize.f32(float %extractelement)
  store float %canonicalize, ptr addrspace(1) %out
  ret void
}

declare float @llvm.canonicalize.f32(float)

attributes #0 = { "target-cpu"="gfx950" }
