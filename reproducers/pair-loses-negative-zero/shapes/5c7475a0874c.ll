; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x01*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i8> %a) #0 {
entry:
  %zext = zext <2 x i8> %a to <2 x i64>
  %bitcast = bitcast <2 x i64> %zext to <8 x half>
  %fneg = fneg <8 x half> %bitcast
  store <8 x half> %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
