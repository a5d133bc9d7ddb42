; O0 stores 0x80000000 (-2147483648), O2 stores 0x80000000 (-2147483648), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x0000000000000000, 0x0000000000000001*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <3 x i64> %a) #0 {
entry:
  %ashr = ashr exact <3 x i64> %a, <i64 1, i64 1, i64 1>
  %trunc = trunc <3 x i64> %ashr to <3 x i32>
  store <3 x i32> %trunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
