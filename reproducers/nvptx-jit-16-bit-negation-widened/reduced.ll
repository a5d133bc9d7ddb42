; Wrong value from `sub` + `icmp` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x8000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %sub = sub i16 0, %a
  %icmp = icmp sgt i16 %sub, %a
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
