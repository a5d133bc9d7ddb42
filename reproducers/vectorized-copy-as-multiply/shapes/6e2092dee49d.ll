; O2 stores 0x7fc00001 (+qNaN(0x1)), which is not allowed; the reference is 0x7f800001 (+sNaN(0x1))
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul = fmul float %a, %b
  store float %fmul, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %a, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
