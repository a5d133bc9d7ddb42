; O2 stores 0x7fc0 (32704), which is not allowed; the reference is 0xbf81 (-16511)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x7f81
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0xffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, i16 %b, i16 %c) #0 {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat %a, bfloat -1.0)
  %bitcast = bitcast bfloat %minnum to i16
  %icmp = icmp slt i16 %bitcast, 1
  %select = select i1 %icmp, i16 %b, i16 %c
  %xor = xor i16 %bitcast, %select
  store i16 %xor, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.minnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx950" }
