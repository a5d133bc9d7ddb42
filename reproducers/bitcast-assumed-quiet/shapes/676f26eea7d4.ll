; O0 stores 0x7fcb (+qNaN(0x1cb)), O2 stores 0x7fcb (+qNaN(0x1cb)), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3f80
; RUN-ARG: b = 0x7dcb
; RUN-ARG: c = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b, half %c) #0 {
entry:
  %fmul = fmul bfloat %b, %a
  %bitcast = bitcast bfloat %fmul to i16
  %bitcast1 = bitcast i16 %bitcast to half
  %maximumnum = call half @llvm.maximumnum.f16(half %bitcast1, half %c)
  store half %maximumnum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maximumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
