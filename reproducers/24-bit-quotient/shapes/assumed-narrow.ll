; Wrong value because amdgpu-codegenprepare rewrites `udiv(x, y) -> and(add(fptoui(...), select(...)), 16777215)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00da6e7e
; RUN-ARG: b = 0x000001a3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i32 %b) #0 {
entry:
  %lshr = lshr i32 %a, 24
  %icmp = icmp eq i32 %lshr, 0
  call void @llvm.assume(i1 %icmp)
  %icmp1 = icmp ult i32 %b, 1024
  call void @llvm.assume(i1 %icmp1)
  %udiv = udiv i32 %a, %b
  store i32 %udiv, ptr addrspace(1) %out
  ret void
}

declare void @llvm.assume(i1)

attributes #0 = { "target-cpu"="gfx942" }
