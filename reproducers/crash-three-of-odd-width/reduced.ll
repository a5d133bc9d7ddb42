; Crash compiling `trunc` + `zext` at O0, in amdgpu-isel (`DAGTypeLegalizer::PromoteIntegerOperand`)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x00000001*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x i32> %a) #0 {
entry:
  %trunc = trunc <3 x i32> %a to <3 x i24>
  %zext = zext <3 x i24> %trunc to <3 x i32>
  store <3 x i32> %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
