; O0 stores 0x7f800001 (+sNaN(0x1)), O2 stores 0x7f800001 (+sNaN(0x1)), which is not allowed; the reference is 0x7fc00001 (+qNaN(0x1))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0x7f8000017f800001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b) #0 {
entry:
  %fmul = fmul double %b, %a
  %bitcast = bitcast double %fmul to <2 x float>
  %canonicalize = call <2 x float> @llvm.canonicalize.v2f32(<2 x float> %bitcast)
  store <2 x float> %canonicalize, ptr addrspace(1) %out
  ret void
}

declare <2 x float> @llvm.canonicalize.v2f32(<2 x float>)

attributes #0 = { "target-cpu"="gfx950" }
