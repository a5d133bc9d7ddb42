; O2 stores 0x3f8000003f800000 (+0.007812501848093234), which is not allowed; the reference is 0xbf8000003f800000 (-0.007812501848093234)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*3
; RUN-ARG: a = 0x3f800000*2
; RUN-ARG: b = 0x3f800000*2
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x3f800000
; RUN-ARG: e = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a, <2 x float> %b, float %c, float %d, <4 x float> %e) #0 {
entry:
  %fmul = fmul float %c, %d
  %insertelement = insertelement <4 x float> %e, float %fmul, i32 3
  %bitcast = bitcast <4 x float> %insertelement to <2 x double>
  %fneg = fneg <2 x double> %bitcast
  store <2 x double> %fneg, ptr addrspace(1) %out
  %fcmp = fcmp ord <2 x float> %a, %b
  %zext = zext <2 x i1> %fcmp to <2 x i32>
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <2 x i32> %zext, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
