; O2 stores 0x4000 (16384), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x8000
; RUN-ARG: b = 0x80000000
; RUN-ARG: c = 0x0001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, i32 %b, i16 %c) #0 {
entry:
  %ldexp = call bfloat @llvm.ldexp.bf16.i32(bfloat -1.0, i32 %b)
  %fsub = fsub bfloat -0.0, %ldexp
  %maximumnum = call nsz bfloat @llvm.maximumnum.bf16(bfloat %fsub, bfloat %a)
  %bitcast = bitcast bfloat %maximumnum to i16
  %ashr = ashr i16 %bitcast, %c
  store i16 %ashr, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.ldexp.bf16.i32(bfloat, i32)
declare bfloat @llvm.maximumnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx950" }
