; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x007fffff (+1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x007fffff
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fadd = fadd float %a, %b
  store float %fadd, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %a, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
