; Crash compiling `fpext` at O0
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*3
; RUN-ARG: a = 0x3c00*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x half> %a) #0 {
entry:
  %fpext = fpext <3 x half> %a to <3 x float>
  store <3 x float> %fpext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
