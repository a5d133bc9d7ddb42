; Crash compiling `llvm.frexp` at O0, in amdgpu-isel (`DAGTypeLegalizer::WidenVectorResult`)
; RUN-TOOLCHAIN: rocm-6.4
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*4
; RUN-ARG: a = 0x3c00*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x half> %a) #0 {
entry:
  %frexp = call { <3 x half>, <3 x i32> } @llvm.frexp.v3f16.v3i32(<3 x half> %a)
  %extractvalue = extractvalue { <3 x half>, <3 x i32> } %frexp, 0
  store <3 x half> %extractvalue, ptr addrspace(1) %out
  ret void
}

declare { <3 x half>, <3 x i32> } @llvm.frexp.v3f16.v3i32(<3 x half>)

attributes #0 = { "target-cpu"="gfx942" }
