; O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x7f7fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fptrunc = fptrunc float %a to bfloat
  %fcmp = fcmp ule bfloat %fptrunc, 0xR7F00
  %zext = zext i1 %fcmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
