; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0xff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a) #0 {
entry:
  %zext = zext i8 %a to i32
  %urem = urem i32 -1, %zext
  store i32 %urem, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
