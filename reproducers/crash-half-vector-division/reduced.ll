; Crash compiling `fdiv` at O0, in postrapseudos (`SIInstrInfo::copyPhysReg`)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*4
; RUN-ARG: a = 0x3c00*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x half> %a) #0 {
entry:
  %fdiv = fdiv <4 x half> %a, %a
  store <4 x half> %fdiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
