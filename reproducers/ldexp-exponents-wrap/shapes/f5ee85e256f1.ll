; O2 stores 0x4030000000000000 (+16.0), which is not allowed; the reference is 0x0000000000000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*3
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x3ff0000000000000*3
; RUN-ARG: c = 0x00000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %a, <3 x double> %b, i32 %c) #0 {
entry:
  br label %block

block:
  %phi = phi <3 x double> [ %b, %entry ], [ %ldexp, %block ]
  %phi1 = phi i32 [ %c, %entry ], [ %add, %block ]
  %ldexp = call <3 x double> @llvm.ldexp.v3f64.v3i32(<3 x double> %phi, <3 x i32> <i32 -2147483646, i32 -2147483646, i32 -2147483646>)
  %add = add i32 %phi1, 1
  %icmp = icmp ult i32 %phi1, %a
  br i1 %icmp, label %block, label %block1

block1:
  store <3 x double> %ldexp, ptr addrspace(1) %out
  ret void
}

declare <3 x double> @llvm.ldexp.v3f64.v3i32(<3 x double>, <3 x i32>)

attributes #0 = { "target-cpu"="sm_90" }
