; O0 stores 0xff (-1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*8
; RUN-ARG: a = 0x3f80*2
; RUN-ARG: b = 0x01*3
; RUN-ARG: c = 0xff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x bfloat> %a, <3 x i8> %b, i8 %c) #0 {
entry:
  %smin = call <3 x i8> @llvm.smin.v3i8(<3 x i8> %b, <3 x i8> <i8 1, i8 1, i8 1>)
  store <3 x i8> %smin, ptr addrspace(1) %out
  %smin1 = call i8 @llvm.smin.i8(i8 %c, i8 1)
  %smax = call i8 @llvm.smax.i8(i8 %smin1, i8 0)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 3
  store i8 %smax, ptr addrspace(1) %out.at
  %fneg = fneg <2 x bfloat> %a
  %fptoui = fptoui <2 x bfloat> %fneg to <2 x i8>
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 4
  store <2 x i8> %fptoui, ptr addrspace(1) %out.at1
  ret void
}

declare <3 x i8> @llvm.smin.v3i8(<3 x i8>, <3 x i8>)
declare i8 @llvm.smax.i8(i8, i8)
declare i8 @llvm.smin.i8(i8, i8)

attributes #0 = { "target-cpu"="sm_90" }
