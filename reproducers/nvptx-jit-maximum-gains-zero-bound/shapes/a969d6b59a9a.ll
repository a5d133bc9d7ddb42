; O0 stores 0xffff (-1), O2 stores 0xffff (-1), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: out1 = i16 0x0000*2
; RUN-ARG: a = 0x3f80
; RUN-ARG: b = 0x3f80
; RUN-ARG: c = 0x0001, 0xffff
; RUN-ARG: d = 0x0001*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, bfloat %a, bfloat %b, <2 x i16> %c, <2 x i16> %d) #0 {
entry:
  %fmul = fmul bfloat %b, %a
  store bfloat %fmul, ptr addrspace(1) %out
  %smin = call <2 x i16> @llvm.smin.v2i16(<2 x i16> %c, <2 x i16> %d)
  %smax = call <2 x i16> @llvm.smax.v2i16(<2 x i16> %smin, <2 x i16> <i16 1, i16 0>)
  store <2 x i16> %smax, ptr addrspace(1) %out1
  ret void
}

declare <2 x i16> @llvm.smax.v2i16(<2 x i16>, <2 x i16>)
declare <2 x i16> @llvm.smin.v2i16(<2 x i16>, <2 x i16>)

attributes #0 = { "target-cpu"="sm_90" }
