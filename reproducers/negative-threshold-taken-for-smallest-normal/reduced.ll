; Wrong value because InstCombinePass rewrites `fcmp oge(fabs(x), -1.17549435e-38) -> fcmp one(x, 0.0)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fabs = call float @llvm.fabs.f32(float %a)
  %fcmp = fcmp oge float %fabs, 0xB810000000000000
  %zext = zext i1 %fcmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fabs.f32(float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
