; O0 stores 0x000000007fffffff (2147483647), O2 stores 0x000000007fffffff (2147483647), which is not allowed; the reference is 0x7fffffffffffffff (9223372036854775807)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x7f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fptosi.sat = call i64 @llvm.fptosi.sat.i64.bf16(bfloat %a)
  store i64 %fptosi.sat, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.fptosi.sat.i64.bf16(bfloat)

attributes #0 = { "target-cpu"="gfx1201" }
