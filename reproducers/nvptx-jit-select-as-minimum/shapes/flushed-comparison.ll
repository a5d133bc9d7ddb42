; Wrong combination of results from `fcmp` + `select` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x3f800000, 0x007fffff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a) #0 {
entry:
  %fcmp = fcmp ole <2 x float> %a, <float 1.0, float 0.0>
  %select = select <2 x i1> %fcmp, <2 x float> <float 1.0, float 0.0>, <2 x float> %a
  store <2 x float> %select, ptr addrspace(1) %out
  %zext = zext <2 x i1> %fcmp to <2 x i32>
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store <2 x i32> %zext, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
