; Wrong NaN payload because amdgpu-isel rewrites `fsqrt ninf(-3.396178e+38) -> is_fpclass, RSQ, fmul, fneg, fma, select`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 32
; RUN-ARG: out = i32 0x00000000*64
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, i64 %c) #0 {
entry:
  %out.at = getelementptr [176 x i8], ptr addrspace(1) %out, i64 %c
  %fcmp = fcmp ole float %a, %b
  %zext = zext i1 %fcmp to i32
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 72
  store i32 %zext, ptr addrspace(1) %out.at1
  %sqrt = call ninf float @llvm.sqrt.f32(float 0xC7EFF00000000000)
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 76
  store float %sqrt, ptr addrspace(1) %out.at2
  ret void
}

declare float @llvm.sqrt.f32(float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
