; O2 stores 0xffffffffffffffff (-1), which is not allowed; the reference is 0x0000000000000002 (2)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x0000000000000000
; RUN-ARG: b = 0xffffffffffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, i64 %b) #0 {
entry:
  %mul = mul i64 %b, %a
  %sub = sub i64 %mul, %b
  %uadd.sat = call i64 @llvm.uadd.sat.i64(i64 %sub, i64 1)
  store i64 %uadd.sat, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.uadd.sat.i64(i64, i64)

attributes #0 = { "target-cpu"="gfx950" }
