; O0 stores 0xff (-1), O2 stores 0xff (-1), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x3c00*2, 0xbc00, 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x half> %a) #0 {
entry:
  %call = call <4 x i8> @helper9(<4 x half> %a)
  store <4 x i8> %call, ptr addrspace(1) %out
  ret void
}

define internal <4 x i8> @helper9(<4 x half> %v4f16) #1 {
entry:
  %v63 = fptoui <4 x half> %v4f16 to <4 x i8>
  ret <4 x i8> %v63
}

attributes #0 = { "target-cpu"="gfx942" }
attributes #1 = { convergent noinline "target-cpu"="gfx942" }
