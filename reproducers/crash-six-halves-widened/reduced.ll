; Crash compiling `fpext` at O0, in amdgpu-isel (`SelectionDAGLegalize::LegalizeLoadOps`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*6
; RUN-ARG: a = 0x3c00*6
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <6 x half> %a) #0 {
entry:
  %fpext = fpext <6 x half> %a to <6 x float>
  store <6 x float> %fpext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
