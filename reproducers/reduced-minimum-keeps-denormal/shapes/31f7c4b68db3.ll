; O0 stores 0x83ff (-6.09755516e-05), O2 stores 0x83ff (-6.09755516e-05), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x0000, 0x83ff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a) #0 {
entry:
  %vector.reduce.fmax = call nnan half @llvm.vector.reduce.fmax.v2f16(<2 x half> %a)
  store half %vector.reduce.fmax, ptr addrspace(1) %out
  ret void
}

declare half @llvm.vector.reduce.fmax.v2f16(<2 x half>)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
