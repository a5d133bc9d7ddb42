; Crash compiling `llvm.uadd.with.overflow` at O0, in nvptx-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01*4
; RUN-ARG: b = 0x01*4
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <4 x i8> %a, <4 x i8> %b) #0 {
entry:
  %shufflevector = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 6, i32 2, i32 5, i32 5>
  %uadd.with.overflow = call { <4 x i8>, <4 x i1> } @llvm.uadd.with.overflow.v4i8(<4 x i8> %a, <4 x i8> %shufflevector)
  %extractvalue = extractvalue { <4 x i8>, <4 x i1> } %uadd.with.overflow, 0
  %shufflevector1 = shufflevector <4 x i8> %extractvalue, <4 x i8> %extractvalue, <4 x i32> <i32 1, i32 1, i32 7, i32 5>
  store <4 x i8> %shufflevector1, ptr addrspace(1) %out
  ret void
}

declare { <4 x i8>, <4 x i1> } @llvm.uadd.with.overflow.v4i8(<4 x i8>, <4 x i8>)

attributes #0 = { "target-cpu"="sm_90" }
