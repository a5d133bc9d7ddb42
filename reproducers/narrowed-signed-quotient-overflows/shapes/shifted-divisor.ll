; O0 stores 0xffffffff80000000 (-2147483648), O2 stores 0xffffffff80000000 (-2147483648), which is not allowed; the reference is 0x0000000080000000 (2147483648)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0xffffffffffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a) #0 {
entry:
  %ashr = ashr i64 %a, 56
  %sdiv = sdiv i64 -2147483648, %ashr
  store i64 %sdiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
