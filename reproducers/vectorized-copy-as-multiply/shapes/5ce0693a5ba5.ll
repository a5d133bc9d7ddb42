; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x007fffff (+1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x007fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %ldexp = call float @llvm.ldexp.f32.i32(float %a, i32 1)
  store float %ldexp, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %a, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.ldexp.f32.i32(float, i32)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
