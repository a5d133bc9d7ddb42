; O0 stores 0x4000 (16384), O2 stores 0x4000 (16384), which is not allowed; the reference is 0xc000 (-16384)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x8000
; RUN-ARG: b = 0x0001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b) #0 {
entry:
  %umul.with.overflow = call { i16, i1 } @llvm.umul.with.overflow.i16(i16 -1, i16 %a)
  %extractvalue = extractvalue { i16, i1 } %umul.with.overflow, 0
  %ashr = ashr i16 %extractvalue, %b
  store i16 %ashr, ptr addrspace(1) %out
  ret void
}

declare { i16, i1 } @llvm.umul.with.overflow.i16(i16, i16)

attributes #0 = { "target-cpu"="sm_90" }
