; O0 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x8000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %mul = mul i16 -1, %a
  %icmp = icmp slt i16 %mul, -1
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
