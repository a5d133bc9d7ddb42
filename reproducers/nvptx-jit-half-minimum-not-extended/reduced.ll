; Wrong value from `llvm.maxnum` + `llvm.minimumnum` + `bitcast` + `icmp` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0xffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, i16 %b) #0 {
entry:
  %maxnum = call half @llvm.maxnum.f16(half %a, half 1.0)
  %minimumnum = call half @llvm.minimumnum.f16(half %maxnum, half 1.0)
  %bitcast = bitcast half %minimumnum to i16
  %icmp = icmp ugt i16 %bitcast, %b
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare half @llvm.maxnum.f16(half, half)
declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="sm_90" }
