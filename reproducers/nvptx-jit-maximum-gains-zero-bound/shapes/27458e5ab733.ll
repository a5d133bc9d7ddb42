; O0 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0xff
; RUN-ARG: b = 0xfc00
; RUN-ARG: c = 0xfc00
; RUN-ARG: d = 0x01
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i8 %a, half %b, half %c, i8 %d) #0 {
entry:
  %smin = call i8 @llvm.smin.i8(i8 %a, i8 0)
  %smax = call i8 @llvm.smax.i8(i8 %smin, i8 0)
  %fcmp = fcmp oeq half %b, %c
  %select = select i1 %fcmp, i8 %a, i8 %d
  %smin1 = call i8 @llvm.smin.i8(i8 %select, i8 0)
  %sub = sub i8 %smax, %smin1
  store i8 %sub, ptr addrspace(1) %out
  ret void
}

declare i8 @llvm.smax.i8(i8, i8)
declare i8 @llvm.smin.i8(i8, i8)

attributes #0 = { "target-cpu"="sm_90" }
