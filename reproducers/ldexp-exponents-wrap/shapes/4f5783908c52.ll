; O2 stores 0x41800000 (+16.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  br label %block

block:
  %phi = phi float [ %a, %entry ], [ %ldexp, %block ]
  %phi1 = phi i32 [ 1, %entry ], [ -1, %block ]
  %ldexp = call float @llvm.ldexp.f32.i32(float %phi, i32 -2147483646)
  %icmp = icmp ult i32 %phi1, -1
  br i1 %icmp, label %block, label %block1

block1:
  store float %ldexp, ptr addrspace(1) %out
  ret void
}

declare float @llvm.ldexp.f32.i32(float, i32)

attributes #0 = { "target-cpu"="sm_90" }
