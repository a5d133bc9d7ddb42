; O0 stores 0x3f80 (+1.0), which is not allowed; the reference is 0xbf80 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80*2
; RUN-ARG: b = 0x3f80, 0xff7f
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x bfloat> %a, <2 x bfloat> %b) #0 {
entry:
  %copysign = call <2 x bfloat> @llvm.copysign.v2bf16(<2 x bfloat> %b, <2 x bfloat> %a)
  %fneg = fneg <2 x bfloat> %copysign
  %copysign1 = call <2 x bfloat> @llvm.copysign.v2bf16(<2 x bfloat> %a, <2 x bfloat> %fneg)
  store <2 x bfloat> %copysign1, ptr addrspace(1) %out
  ret void
}

declare <2 x bfloat> @llvm.copysign.v2bf16(<2 x bfloat>, <2 x bfloat>)

attributes #0 = { "target-cpu"="sm_90" }
