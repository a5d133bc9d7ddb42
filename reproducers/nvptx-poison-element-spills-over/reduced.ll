; Wrong value from `mul` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0xffffffff, 0x00000001*2
; RUN-ARG: b = 0xffffffff, 0x00000001*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <3 x i32> %a, <3 x i32> %b) #0 {
entry:
  %mul = mul nuw <3 x i32> %a, %b
  store <3 x i32> %mul, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
