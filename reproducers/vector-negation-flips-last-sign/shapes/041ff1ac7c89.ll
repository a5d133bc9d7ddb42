; O2 stores 0x3f8000003f800000 (+0.007812501848093234), which is not allowed; the reference is 0xbf8000003f800000 (-0.007812501848093234)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*2
; RUN-ARG: a = 0x3f800000*4
; RUN-ARG: b = 0x3f800000*4
; RUN-ARG: c = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x float> %a, <4 x float> %b, <4 x float> %c) #0 {
entry:
  %fcmp = fcmp ult <4 x float> %b, %c
  %select = select <4 x i1> %fcmp, <4 x float> %a, <4 x float> %b
  %bitcast = bitcast <4 x float> %select to <2 x double>
  %fneg = fneg <2 x double> %bitcast
  store <2 x double> %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
