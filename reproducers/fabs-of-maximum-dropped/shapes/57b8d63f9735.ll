; O2 stores 0xffe0 (-32), which is not allowed; the reference is 0x3f80 (16256)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0xffa0
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, i16 %b, i16 %c) #0 {
entry:
  %maxnum = call bfloat @llvm.maxnum.bf16(bfloat %a, bfloat 1.0)
  %bitcast = bitcast bfloat %maxnum to i16
  %icmp = icmp slt i16 %bitcast, 1
  %select = select i1 %icmp, i16 %b, i16 %c
  %xor = xor i16 %bitcast, %select
  store i16 %xor, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.maxnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx950" }
