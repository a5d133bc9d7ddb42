; Wrong value from `fcmp` + `phi` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x007fffff
; RUN-ARG: b = 0x00000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fcmp = fcmp one float %a, %b
  br i1 %fcmp, label %block, label %block1

block:
  br label %block2

block1:
  br label %block2

block2:
  %phi = phi i1 [ false, %block ], [ %fcmp, %block1 ]
  %zext = zext i1 %phi to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
