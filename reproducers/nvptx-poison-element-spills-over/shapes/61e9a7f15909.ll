; O2 stores 0x00000003 (3), which is not allowed; the reference is 0x00000002 (2)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0xffffffff, 0x00000001*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <3 x i32> %a) #0 {
entry:
  %shl = shl nuw <3 x i32> %a, <i32 1, i32 1, i32 1>
  store <3 x i32> %shl, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
