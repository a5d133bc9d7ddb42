; O0 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0xffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  store i32 %a, ptr addrspace(1) %out
  %sqrt = call ninf float @llvm.sqrt.f32(float 0xC6DACD0BE0000000)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %sqrt, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.sqrt.f32(float)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
