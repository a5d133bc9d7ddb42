; O0 stores 0x00 (0), which is not allowed; the reference is 0xff (-1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*12
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x01
; RUN-ARG: c = 0x3c00
; RUN-ARG: d = 0xff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, i8 %b, half %c, i8 %d) #0 {
entry:
  %smin = call i8 @llvm.smin.i8(i8 %b, i8 1)
  %smax = call i8 @llvm.smax.i8(i8 %smin, i8 0)
  store i8 %smax, ptr addrspace(1) %out
  %copysign = call half @llvm.copysign.f16(half %a, half %c)
  %fpext = fpext half %copysign to float
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fpext, ptr addrspace(1) %out.at
  %smin1 = call i8 @llvm.smin.i8(i8 %d, i8 1)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 8
  store i8 %smin1, ptr addrspace(1) %out.at1
  ret void
}

declare half @llvm.copysign.f16(half, half)
declare i8 @llvm.smax.i8(i8, i8)
declare i8 @llvm.smin.i8(i8, i8)

attributes #0 = { "target-cpu"="sm_90" }
