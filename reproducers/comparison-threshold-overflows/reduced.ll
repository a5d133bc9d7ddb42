; Wrong value because InstCombinePass rewrites `fcmp ule(fptrunc(x), 1.70141183e+38) -> fcmp ule(x, 3.40282347e+38)`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x7f400000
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
