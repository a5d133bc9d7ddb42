; Wrong choice between a NaN and a number because amdgpu-isel rewrites `fmaxnum_ieee(x, y) -> v_max_f32`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3c00*4
; RUN-ARG: b = 0x3c00*3, 0xff80
; RUN-ARG: c = 0x3f800000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x half> %a, <4 x half> %b, <2 x float> %c) #0 {
entry:
  %fmul = fmul <4 x half> %b, %a
  %bitcast = bitcast <4 x half> %fmul to <2 x float>
  %maximumnum = call <2 x float> @llvm.maximumnum.v2f32(<2 x float> %bitcast, <2 x float> %c)
  store <2 x float> %maximumnum, ptr addrspace(1) %out
  ret void
}

declare <2 x float> @llvm.maximumnum.v2f32(<2 x float>, <2 x float>)

attributes #0 = { "target-cpu"="gfx950" }
