; Wrong value from `llvm.uadd.sat` + `icmp` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0x01
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i8 %b) #0 {
entry:
  %uadd.sat = call i8 @llvm.uadd.sat.i8(i8 %a, i8 %b)
  %icmp = icmp eq i8 %uadd.sat, -1
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i8 @llvm.uadd.sat.i8(i8, i8)

attributes #0 = { "target-cpu"="sm_90" }
