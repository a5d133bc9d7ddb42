; O0 stores 0xff10 (-qNaN(0x110)), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %bitcast = bitcast float 0x3FEFBFA200000000 to <2 x half>
  %fcmp = fcmp ult <2 x half> %bitcast, <half 1.0, half 1.0>
  %select = select <2 x i1> %fcmp, <2 x half> <half 1.0, half 1.0>, <2 x half> %bitcast
  store <2 x half> %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
