; O0 stores 0x0000 (0), O2 stores 0x0000 (0), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x7fc00000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %minimumnum = call float @llvm.minimumnum.f32(float %a, float 1.0)
  %fsub = fsub float -0.0, %minimumnum
  %fneg = fneg float %fsub
  %fptoui.sat = call i16 @llvm.fptoui.sat.i16.f32(float %fneg)
  store i16 %fptoui.sat, ptr addrspace(1) %out
  ret void
}

declare float @llvm.minimumnum.f32(float, float)
declare i16 @llvm.fptoui.sat.i16.f32(float)

attributes #0 = { "target-cpu"="sm_90" }
