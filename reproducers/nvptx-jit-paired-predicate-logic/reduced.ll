; Wrong value from `fcmp` + `llvm.is.fpclass` + `select` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x7e00, 0x3c00
; RUN-ARG: b = 0x7fc00000, 0x3f800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x float> %b) #0 {
entry:
  %fcmp = fcmp ole <2 x half> %a, %a
  %is.fpclass = call <2 x i1> @llvm.is.fpclass.v2f32(<2 x float> %b, i32 243)
  %select = select <2 x i1> %fcmp, <2 x i1> %fcmp, <2 x i1> %is.fpclass
  %select1 = select <2 x i1> %fcmp, <2 x i1> %is.fpclass, <2 x i1> %select
  %zext = zext <2 x i1> %select1 to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out
  ret void
}

declare <2 x i1> @llvm.is.fpclass.v2f32(<2 x float>, i32)

attributes #0 = { "target-cpu"="sm_90" }
