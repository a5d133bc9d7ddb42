; O2 stores 0xffffffffffffffff (-1), which is not allowed; the reference is 0x0000000000000002 (2)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0xffffffffffffffff
; RUN-ARG: b = 0xffffffffffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i64 %a, i64 %b) #0 {
entry:
  %smul.with.overflow = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %b, i64 %a)
  %extractvalue = extractvalue { i64, i1 } %smul.with.overflow, 0
  %uadd.sat = call i64 @llvm.uadd.sat.i64(i64 1, i64 %extractvalue)
  store i64 %uadd.sat, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.uadd.sat.i64(i64, i64)
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64)

attributes #0 = { "target-cpu"="gfx950" }
