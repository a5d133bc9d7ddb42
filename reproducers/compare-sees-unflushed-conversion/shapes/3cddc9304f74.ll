; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x33804000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fptrunc = fptrunc float %a to half
  %class = call i1 @llvm.amdgcn.class.f16(half %fptrunc, i32 255)
  %zext = zext i1 %class to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i1 @llvm.amdgcn.class.f16(half, i32)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
