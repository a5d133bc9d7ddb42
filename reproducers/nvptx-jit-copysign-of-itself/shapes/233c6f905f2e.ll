; O0 stores 0xbf800000 (-1.0), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0xbf800000
; RUN-ARG: b = 0x0
; RUN-ARG: c = 0x00000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, i1 %b, i32 %c) #0 {
entry:
  %copysign = call float @llvm.copysign.f32(float %a, float %a)
  %fneg = fneg float %copysign
  %bitcast = bitcast float %fneg to i32
  %select = select i1 %b, i32 %c, i32 %bitcast
  store i32 %select, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)

attributes #0 = { "target-cpu"="sm_90" }
