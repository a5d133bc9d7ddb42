; O0 stores 0x0000007f (127), which is not allowed; the reference is 0xffffffff (-1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0xff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, i8 %b) #0 {
entry:
  %sext = sext i8 %b to i32
  %select = select i1 %a, i32 1, i32 0
  %udiv = udiv i32 %sext, %select
  store i32 %udiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
