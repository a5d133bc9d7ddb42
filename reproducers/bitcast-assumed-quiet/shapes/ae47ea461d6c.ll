; O0 stores 0xff92 (-qNaN(0x192)), O2 stores 0xff92 (-qNaN(0x192)), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x3ff0000000000000*2
; RUN-ARG: b = 0xbfcb5a6a3262fd92, 0x3ff0000000000000
; RUN-ARG: c = 0x3c00*8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x double> %a, <2 x double> %b, <8 x half> %c) #0 {
entry:
  %fmul = fmul <2 x double> %b, %a
  %bitcast = bitcast <2 x double> %fmul to <8 x half>
  %maximumnum = call <8 x half> @llvm.maximumnum.v8f16(<8 x half> %c, <8 x half> %bitcast)
  store <8 x half> %maximumnum, ptr addrspace(1) %out
  ret void
}

declare <8 x half> @llvm.maximumnum.v8f16(<8 x half>, <8 x half>)

attributes #0 = { "target-cpu"="gfx950" }
