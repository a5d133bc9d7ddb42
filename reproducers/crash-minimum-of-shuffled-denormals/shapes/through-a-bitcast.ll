; Crash compiling `bitcast` + `llvm.maximumnum` at O2, in amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*4
; RUN-ARG: a = 0x0001*4
; RUN-ARG: b = 0x3c00*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x i16> %a, <4 x half> %b) #0 {
entry:
  %shufflevector = shufflevector <4 x i16> %a, <4 x i16> <i16 1, i16 1, i16 1, i16 1>, <4 x i32> <i32 1, i32 4, i32 0, i32 1>
  %bitcast = bitcast <4 x i16> %shufflevector to <4 x half>
  %maximumnum = call <4 x half> @llvm.maximumnum.v4f16(<4 x half> %b, <4 x half> %bitcast)
  store <4 x half> %maximumnum, ptr addrspace(1) %out
  ret void
}

declare <4 x half> @llvm.maximumnum.v4f16(<4 x half>, <4 x half>)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
