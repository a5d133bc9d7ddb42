; O2 stores 0xbc00 (-17408), which is not allowed; the reference is 0x8000 (-32768)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x7e00
; RUN-ARG: c = 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, half %c) #0 {
entry:
  %fmed3 = call half @llvm.amdgcn.fmed3.f16(half %c, half %a, half %b)
  %bitcast = bitcast half %fmed3 to i16
  %sub = sub i16 %bitcast, -32768
  store i16 %sub, ptr addrspace(1) %out
  ret void
}

declare half @llvm.amdgcn.fmed3.f16(half, half, half)

attributes #0 = { "target-cpu"="gfx950" }
