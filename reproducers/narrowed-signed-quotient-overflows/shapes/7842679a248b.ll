; O0 stores 0xffff (-1), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a) #0 {
entry:
  %sext = sext i1 %a to i16
  %sdiv = sdiv i16 -1, %sext
  store i16 %sdiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
