; O0 stores 0x00000000 (0), O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x7ff8000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %minnum = call double @llvm.minnum.f64(double 1.0, double %a)
  %fptoui.sat = call i32 @llvm.fptoui.sat.i32.f64(double %minnum)
  store i32 %fptoui.sat, ptr addrspace(1) %out
  ret void
}

declare double @llvm.minnum.f64(double, double)
declare i32 @llvm.fptoui.sat.i32.f64(double)

attributes #0 = { "target-cpu"="sm_90" }
