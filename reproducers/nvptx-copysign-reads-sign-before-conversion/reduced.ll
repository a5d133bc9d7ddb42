; Wrong combination of results from `fpext` + `llvm.copysign` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*8
; RUN-ARG: a = 0x3c00*3, 0xfe00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <4 x half> %a) #0 {
entry:
  %fpext = fpext <4 x half> %a to <4 x float>
  %copysign = call <4 x float> @llvm.copysign.v4f32(<4 x float> %fpext, <4 x float> %fpext)
  store <4 x float> %copysign, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <4 x float> %fpext, ptr addrspace(1) %out.at
  ret void
}

declare <4 x float> @llvm.copysign.v4f32(<4 x float>, <4 x float>)

attributes #0 = { "target-cpu"="sm_90" }
