; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*8
; RUN-ARG: a = 0x0000000000000001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i64> %a) #0 {
entry:
  %lshr = lshr <2 x i64> %a, <i64 56, i64 56>
  %bitcast = bitcast <2 x i64> %lshr to <8 x half>
  %fneg = fneg <8 x half> %bitcast
  store <8 x half> %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
