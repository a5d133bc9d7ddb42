; O0 stores 0x00000000 (0), O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x8000000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i64 %a) #0 {
entry:
  %abs = call i64 @llvm.abs.i64(i64 %a, i1 false)
  %sadd.with.overflow = call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %a, i64 %abs)
  %extractvalue = extractvalue { i64, i1 } %sadd.with.overflow, 1
  %zext = zext i1 %extractvalue to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.abs.i64(i64, i1)
declare { i64, i1 } @llvm.sadd.with.overflow.i64(i64, i64)

attributes #0 = { "target-cpu"="sm_90" }
