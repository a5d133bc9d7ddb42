; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x0001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 range(i16 -106, 0) %a) #0 {
entry:
  store i16 %a, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
