; O0 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i8 %a) #0 {
entry:
  %uadd.sat = call i8 @llvm.uadd.sat.i8(i8 -1, i8 %a)
  %udiv = udiv i8 %uadd.sat, -1
  store i8 %udiv, ptr addrspace(1) %out
  ret void
}

declare i8 @llvm.uadd.sat.i8(i8, i8)

attributes #0 = { "target-cpu"="sm_90" }
