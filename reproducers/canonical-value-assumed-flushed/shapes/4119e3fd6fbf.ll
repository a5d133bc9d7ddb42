; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x007fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %canonicalize = call float @llvm.canonicalize.f32(float %a)
  %is.fpclass = call i1 @llvm.is.fpclass.f32(float %canonicalize, i32 243)
  %zext = zext i1 %is.fpclass to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare float @llvm.canonicalize.f32(float)
declare i1 @llvm.is.fpclass.f32(float, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx1100" }
