; Wrong value because InstCombinePass rewrites `is.fpclass(x, 63) -> is.fpclass(x, 31)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x0000
; RUN-ARG: b = 0x8200
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fma = call half @llvm.fma.f16(half %a, half %a, half %b)
  %is.fpclass = call i1 @llvm.is.fpclass.f16(half %fma, i32 63)
  %zext = zext i1 %is.fpclass to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare half @llvm.fma.f16(half, half, half)
declare i1 @llvm.is.fpclass.f16(half, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
