; Wrong value from `fcmp` + `llvm.amdgcn.ballot` at O0 and O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp one float %a, %b
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %fcmp)
  store i64 %ballot, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)

attributes #0 = { "target-cpu"="gfx942" }
