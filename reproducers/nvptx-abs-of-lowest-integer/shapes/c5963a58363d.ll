; O0 stores 0x00000000 (0), O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x0001
; RUN-ARG: b = 0x8000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b) #0 {
entry:
  %abs = call i16 @llvm.abs.i16(i16 %b, i1 false)
  %ssub.with.overflow = call { i16, i1 } @llvm.ssub.with.overflow.i16(i16 %abs, i16 %a)
  %extractvalue = extractvalue { i16, i1 } %ssub.with.overflow, 1
  %zext = zext i1 %extractvalue to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.abs.i16(i16, i1)
declare { i16, i1 } @llvm.ssub.with.overflow.i16(i16, i16)

attributes #0 = { "target-cpu"="sm_90" }
