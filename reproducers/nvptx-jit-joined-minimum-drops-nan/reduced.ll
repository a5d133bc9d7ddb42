; Wrong value from `llvm.minimum` + `llvm.minimumnum` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80
; RUN-ARG: b = 0x7fc0, 0x3f80
; RUN-ARG: c = 0xbf80, 0x3f80
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, <2 x bfloat> %b, <2 x bfloat> %c) #0 {
entry:
  %minimum = call <2 x bfloat> @llvm.minimum.v2bf16(<2 x bfloat> %c, <2 x bfloat> %b)
  %extractelement = extractelement <2 x bfloat> %minimum, i32 0
  %minimumnum = call bfloat @llvm.minimumnum.bf16(bfloat %extractelement, bfloat %a)
  store bfloat %minimumnum, ptr addrspace(1) %out
  ret void
}

declare <2 x bfloat> @llvm.minimum.v2bf16(<2 x bfloat>, <2 x bfloat>)
declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="sm_90" }
