; Wrong value because amdgpu-isel rewrites `add(or(mul(x, x), y), mul(x, x)) -> truncate(udot4(PERM(z, z, 202113281), ...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i8 %b) #0 {
entry:
  %mul = mul i8 %b, %b
  %or = or i8 %mul, %a
  %add = add i8 %or, %mul
  store i8 %add, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
