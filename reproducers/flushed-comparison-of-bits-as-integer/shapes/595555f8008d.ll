; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x0001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %bitcast = bitcast i16 %a to half
  %is.fpclass = call i1 @llvm.is.fpclass.f16(half %bitcast, i32 240)
  %zext = zext i1 %is.fpclass to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i1 @llvm.is.fpclass.f16(half, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
