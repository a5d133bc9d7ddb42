; O2 stores 0x0000000000000002 (2), which is not allowed; the reference is 0x8000000000000002 (-9223372036854775806)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0x01
; RUN-ARG: c = 0x01
; RUN-ARG: d = 0x01
; RUN-ARG: e = 0x8000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i8 %b, i8 %c, i8 %d, i64 %e) #0 {
entry:
  %sext = sext i8 %d to i64
  %sext1 = sext i8 %a to i64
  %mul = mul i64 %sext, %sext1
  %sext2 = sext i8 %c to i64
  %sext3 = sext i8 %b to i64
  %mul1 = mul i64 %sext2, %sext3
  %add = add i64 %e, %mul
  %add1 = add i64 %add, %mul1
  store i64 %add1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
