; O0 stores 0x00000000 (0), which is not allowed; the reference is 0x80000000 (-2147483648)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0xbf800000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %copysign = call float @llvm.copysign.f32(float %a, float %a)
  %bitcast = bitcast float %copysign to i32
  %and = and i32 %bitcast, -2147483648
  store i32 %and, ptr addrspace(1) %out
  ret void
}

declare float @llvm.copysign.f32(float, float)

attributes #0 = { "target-cpu"="sm_90" }
