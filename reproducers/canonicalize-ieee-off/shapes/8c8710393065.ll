; O0 stores 0x7c01 (+sNaN(0x1)), O2 stores 0x7c01 (+sNaN(0x1)), which is not allowed; the reference is 0x7e01 (+qNaN(0x1))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x7c01
; RUN-ARG: d = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i32 %b, half %c, i32 %d) #0 {
entry:
  br label %block

block:
  %phi = phi half [ %c, %entry ], [ %canonicalize, %block ]
  %phi1 = phi i32 [ %d, %entry ], [ %b, %block ]
  %canonicalize = call half @llvm.canonicalize.f16(half %phi)
  %icmp = icmp ult i32 %phi1, %a
  br i1 %icmp, label %block, label %block1

block1:
  store half %phi, ptr addrspace(1) %out
  ret void
}

declare half @llvm.canonicalize.f16(half)

attributes #0 = { "amdgpu-ieee"="false" "target-cpu"="gfx950" }
