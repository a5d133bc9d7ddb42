; Wrong value because nvptx-isel rewrites `zext(is.fpclass(1.17549421e-38, 240)) -> no instruction`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %is.fpclass = call i1 @llvm.is.fpclass.f32(float 0x380FFFFFC0000000, i32 240)
  %zext = zext i1 %is.fpclass to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i1 @llvm.is.fpclass.f32(float, i32)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
