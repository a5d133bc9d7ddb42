; Wrong value because InstCombinePass rewrites `icmp slt(bitcast(minimum(fneg(fabs(...)), -1.0)), 1) -> true`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x7e00
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0xffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, i16 %b, i16 %c) #0 {
entry:
  %fabs = call half @llvm.fabs.f16(half %a)
  %fneg = fneg half %fabs
  %minimum = call half @llvm.minimum.f16(half %fneg, half -1.0)
  %bitcast = bitcast half %minimum to i16
  %icmp = icmp slt i16 %bitcast, 1
  %select = select i1 %icmp, i16 %b, i16 %c
  %xor = xor i16 %bitcast, %select
  store i16 %xor, ptr addrspace(1) %out
  ret void
}

declare half @llvm.fabs.f16(half)
declare half @llvm.minimum.f16(half, half)

attributes #0 = { "target-cpu"="gfx1100" }
