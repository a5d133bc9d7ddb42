; Should be simplified by InstSimplify: UNREACHABLE executed at InstCombineCompares.cpp:8839!
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %bitcast = bitcast bfloat 1.0 to half
  %fcmp = fcmp ogt half %bitcast, 0xH7C00
  %zext = zext i1 %fcmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
