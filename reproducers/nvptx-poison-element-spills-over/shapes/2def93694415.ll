; O2 stores 0x00ffffff (16777215), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0xffffffff
; RUN-ARG: b = 0x00000001*3
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %a, <3 x i32> %b) #0 {
entry:
  %shl = shl nuw i32 %a, 24
  %insertelement = insertelement <3 x i32> %b, i32 %shl, i32 0
  store <3 x i32> %insertelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
