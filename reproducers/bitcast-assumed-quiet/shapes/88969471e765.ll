; O0 stores 0x7ff66de7 (+qNaN(0x366de7)), O2 stores 0x7ff66de7 (+qNaN(0x366de7)), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x3ff0000000000000*2
; RUN-ARG: b = 0x40e7b5c27fb66de7, 0x3ff0000000000000
; RUN-ARG: c = 0x3f800000*4
; RUN-ARG: d = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x double> %a, <2 x double> %b, <4 x float> %c, <4 x float> %d) #0 {
entry:
  %fmul = fmul <2 x double> %b, %a
  %bitcast = bitcast <2 x double> %fmul to <4 x float>
  %select = select <4 x i1> <i1 false, i1 true, i1 true, i1 true>, <4 x float> %c, <4 x float> %bitcast
  %minimumnum = call <4 x float> @llvm.minimumnum.v4f32(<4 x float> %select, <4 x float> %d)
  store <4 x float> %minimumnum, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @llvm.minimumnum.v4f32(<4 x float>, <4 x float>)

attributes #0 = { "target-cpu"="gfx950" }
