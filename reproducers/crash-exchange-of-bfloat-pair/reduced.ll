; Crash compiling an atomic at O2, in amdgpu-isel (`SelectionDAGLegalize::ConvertNodeToLibcall`)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %atomicrmw = atomicrmw fmin ptr addrspace(1) %out, <2 x bfloat> <bfloat 0xRFF80, bfloat 0xRFF80> syncscope("workgroup") monotonic
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
