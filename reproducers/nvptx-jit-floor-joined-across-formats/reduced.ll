; Wrong value from `llvm.floor` + `bitcast` + `fptoui` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3f80
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %floor = call half @llvm.floor.f16(half %a)
  %bitcast = bitcast half %floor to bfloat
  %fptoui = fptoui bfloat %bitcast to i32
  store i32 %fptoui, ptr addrspace(1) %out
  ret void
}

declare half @llvm.floor.f16(half)

attributes #0 = { "target-cpu"="sm_90" }
