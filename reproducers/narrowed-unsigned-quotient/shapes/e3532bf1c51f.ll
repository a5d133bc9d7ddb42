; O0 stores 0x00000001 (1), which is not allowed; the reference is 0xffffffff (-1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, i1 %b) #0 {
entry:
  %select = select i1 %a, i32 1, i32 0
  %select1 = select i1 %b, i32 1, i32 %select
  %udiv = udiv i32 -1, %select1
  store i32 %udiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
