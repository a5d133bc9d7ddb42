; Wrong value after amdgpu-isel rewrites `add(select(x, mul(y, y), z), mul(y... -> truncate(udot4(PERM(a, a, 20211328...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x01
; RUN-ARG: c = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, i8 %b, i8 %c) #0 {
entry:
  %mul = mul i8 %b, %b
  %select = select i1 %a, i8 %mul, i8 %c
  %add = add i8 %mul, %select
  store i8 %add, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
