; Wrong value because amdgpu-isel rewrites `add(add(mul nsw(sra(x, 56), sra(y... -> sign_extend(sdot4(PERM(c, d, 2021...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0x0000000000000001
; RUN-ARG: c = 0x0000000000000001
; RUN-ARG: d = 0x0000000000000001
; RUN-ARG: e = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e) #0 {
entry:
  %ashr = ashr i64 %e, 56
  %ashr1 = ashr i64 %d, 56
  %mul = mul i64 %ashr, %ashr1
  %ashr2 = ashr i64 %c, 56
  %ashr3 = ashr i64 %b, 56
  %mul1 = mul i64 %ashr2, %ashr3
  %add = add i64 %a, %mul
  %add1 = add i64 %add, %mul1
  store i64 %add1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
