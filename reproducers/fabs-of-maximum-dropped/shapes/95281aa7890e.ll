; O2 stores 0xffe0 (-32), which is not allowed; the reference is 0x3f80 (16256)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0xffa0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %maxnum = call bfloat @llvm.maxnum.bf16(bfloat %a, bfloat 1.0)
  %bitcast = bitcast bfloat %maxnum to i16
  %umin = call i16 @llvm.umin.i16(i16 -32768, i16 %bitcast)
  store i16 %umin, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.maxnum.bf16(bfloat, bfloat)
declare i16 @llvm.umin.i16(i16, i16)

attributes #0 = { "target-cpu"="gfx950" }
