; O2 stores 0x7ff800003f800000 (+qNaN(0x3f800000)), which is not allowed; the reference is 0x3ff0000000000000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*4
; RUN-ARG: a = 0x3f800000*8
; RUN-ARG: b = 0x3f800000*5, 0x7ff00000, 0x3f800000*2
; RUN-ARG: c = 0x3ff0000000000000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x float> %a, <8 x float> %b, <4 x double> %c) #0 {
entry:
  %fmul = fmul <8 x float> %b, %a
  %bitcast = bitcast <8 x float> %fmul to <4 x double>
  %maximumnum = call <4 x double> @llvm.maximumnum.v4f64(<4 x double> %c, <4 x double> %bitcast)
  store <4 x double> %maximumnum, ptr addrspace(1) %out
  ret void
}

declare <4 x double> @llvm.maximumnum.v4f64(<4 x double>, <4 x double>)

attributes #0 = { "target-cpu"="gfx942" }
