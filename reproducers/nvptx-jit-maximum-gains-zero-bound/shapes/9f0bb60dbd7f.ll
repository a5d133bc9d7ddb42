; O0 stores 0xffff (-1), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x0001
; RUN-ARG: b = 0xffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b) #0 {
entry:
  %smin = call i16 @llvm.smin.i16(i16 1, i16 %a)
  %sitofp = sitofp i16 %smin to half
  %fptoui = fptoui half %sitofp to i16
  store i16 %fptoui, ptr addrspace(1) %out
  %smin1 = call i16 @llvm.smin.i16(i16 %b, i16 1)
  %smax = call i16 @llvm.smax.i16(i16 %smin1, i16 0)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store i16 %smax, ptr addrspace(1) %out.at
  ret void
}

declare i16 @llvm.smax.i16(i16, i16)
declare i16 @llvm.smin.i16(i16, i16)

attributes #0 = { "target-cpu"="sm_90" }
