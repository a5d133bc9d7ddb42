; O2 stores 0x00000002 (2), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3e00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fabs = call half @llvm.fabs.f16(half %a)
  %fpext = fpext half %fabs to double
  %fptoui = fptoui double %fpext to i32
  store i32 %fptoui, ptr addrspace(1) %out
  ret void
}

declare half @llvm.fabs.f16(half)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
