; Wrong value from `llvm.umax` + `llvm.smin` + `and` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0xffffffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %umax = call i32 @llvm.umax.i32(i32 %a, i32 1)
  %smin = call i32 @llvm.smin.i32(i32 %umax, i32 1)
  %and = and i32 %smin, 1
  store i32 %and, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.umax.i32(i32, i32)

attributes #0 = { "target-cpu"="sm_90" }
