; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a) #0 {
entry:
  %sext = sext i1 %a to i32
  %and = and i32 %sext, 255
  %urem = urem i32 %sext, %and
  store i32 %urem, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
