; Crash compiling `llvm.frexp` at O2, in InstCombinePass (`InstCombinerImpl::foldShuffledIntrinsicOperands`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*4
; RUN-ARG: a = 0x3c00*2
; RUN-ARG: b = 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x half> %b) #0 {
entry:
  %shufflevector = shufflevector <2 x half> %b, <2 x half> %a, <4 x i32> <i32 3, i32 2, i32 2, i32 2>
  %frexp = call { <4 x half>, <4 x i32> } @llvm.frexp.v4f16.v4i32(<4 x half> %shufflevector)
  %extractvalue = extractvalue { <4 x half>, <4 x i32> } %frexp, 0
  store <4 x half> %extractvalue, ptr addrspace(1) %out
  ret void
}

declare { <4 x half>, <4 x i32> } @llvm.frexp.v4f16.v4i32(<4 x half>)

attributes #0 = { "target-cpu"="gfx950" }
