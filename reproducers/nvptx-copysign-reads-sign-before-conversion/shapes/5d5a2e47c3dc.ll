; O0 stores 0xbf800000 (-1.0), O2 stores 0xbf800000 (-1.0), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0xfe00
; RUN-ARG: b = 0x3f800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, float %b) #0 {
entry:
  %fpext = fpext half %a to float
  %copysign = call float @llvm.copysign.f32(float %b, float %fpext)
  store float %copysign, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fpext, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.copysign.f32(float, float)

attributes #0 = { "target-cpu"="sm_90" }
