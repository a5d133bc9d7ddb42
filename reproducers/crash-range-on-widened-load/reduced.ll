; Crash compiling a load and store at O0, in amdgpu-isel (`SelectionDAGBuilder::visitLoad`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 range(i8 -61, 61) %a) #0 {
entry:
  store i8 %a, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
