; O0 stores 0xbf800000 (-1.0), O2 stores 0xbf800000 (-1.0), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*4
; RUN-ARG: a = 0x3c00, 0xfe00
; RUN-ARG: b = 0x3f800000*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x float> %b) #0 {
entry:
  %fpext = fpext <2 x half> %a to <2 x float>
  %copysign = call <2 x float> @llvm.copysign.v2f32(<2 x float> %b, <2 x float> %fpext)
  store <2 x float> %copysign, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store <2 x float> %fpext, ptr addrspace(1) %out.at
  ret void
}

declare <2 x float> @llvm.copysign.v2f32(<2 x float>, <2 x float>)

attributes #0 = { "target-cpu"="sm_90" }
