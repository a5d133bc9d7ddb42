; O0 stores 0x00 (0), which is not allowed; the reference is 0xff (-1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*6
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0xff
; RUN-ARG: d = 0x01
; RUN-ARG: e = 0x01
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, i8 %c, i8 %d, i8 %e) #0 {
entry:
  %fmul = fmul half %b, %a
  store half %fmul, ptr addrspace(1) %out
  %smin = call i8 @llvm.smin.i8(i8 %d, i8 1)
  %smax = call i8 @llvm.smax.i8(i8 %smin, i8 0)
  %icmp = icmp sge i8 %smax, %e
  %zext = zext i1 %icmp to i32
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store i32 %zext, ptr addrspace(1) %out.at
  %smin1 = call i8 @llvm.smin.i8(i8 %c, i8 1)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 8
  store i8 %smin1, ptr addrspace(1) %out.at1
  ret void
}

declare i8 @llvm.smax.i8(i8, i8)
declare i8 @llvm.smin.i8(i8, i8)

attributes #0 = { "target-cpu"="sm_90" }
