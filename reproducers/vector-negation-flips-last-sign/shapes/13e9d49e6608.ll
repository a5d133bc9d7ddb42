; O2 stores 0xbf80 (-1.875), which is not allowed; the reference is 0x3f80 (+1.875)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x3f800000*4
; RUN-ARG: b = 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x float> %a, <4 x float> %b) #0 {
entry:
  %fcmp = fcmp ueq <4 x float> %a, %b
  %sext = sext <4 x i1> %fcmp to <4 x i8>
  %sitofp = sitofp <4 x i8> %sext to <4 x float>
  %bitcast = bitcast <4 x float> %sitofp to <8 x half>
  %fsub = fsub <8 x half> <half -0.0, half -0.0, half -0.0, half -0.0, half -0.0, half -0.0, half -0.0, half -0.0>, %bitcast
  store <8 x half> %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
