; Crash compiling `llvm.maximumnum` at O0, in amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*32
; RUN-ARG: a = 0x0000*3, 0x0020, 0x0000*3, 0x3fd0, 0x0000*3, 0x3ff8, 0x0000*3, 0x0010, 0x25a5*3, 0x7ffa,
; RUN-ARG: a = 0x0000*3, 0x7ff0, 0x7fff*3, 0x000f, 0x0001, 0x0000*2, 0x7ff8
; RUN-ARG: b = 0xc400, 0x0400, 0x8000, 0x0000, 0x7e00, 0x8000, 0x7c01*2, 0xb7ff, 0xfe00, 0xbc00, 0xb800,
; RUN-ARG: b = 0xfc00, 0x3c00, 0xfe00, 0xc900, 0xf801, 0x0400, 0xd7ff, 0x8000, 0x0000, 0x7ea9, 0x3c00, 0x5c00,
; RUN-ARG: b = 0x3c00, 0x588f, 0x0000, 0x3800, 0xfca9, 0xf7ff, 0xbbff, 0x7e00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <32 x half> %a, <32 x half> %b) #0 {
entry:
  %maximumnum = call <32 x half> @llvm.maximumnum.v32f16(<32 x half> %a, <32 x half> %b)
  store <32 x half> %maximumnum, ptr addrspace(1) %out
  ret void
}

declare <32 x half> @llvm.maximumnum.v32f16(<32 x half>, <32 x half>)

attributes #0 = { "amdgpu-ieee"="false" "target-cpu"="gfx90a" }
