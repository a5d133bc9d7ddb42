; O0 stores 0x00000001 (1), O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x8000
; RUN-ARG: b = 0x0001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b) #0 {
entry:
  %abs = call i16 @llvm.abs.i16(i16 %a, i1 false)
  %icmp = icmp slt i16 %b, %abs
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.abs.i16(i16, i1)

attributes #0 = { "target-cpu"="sm_90" }
