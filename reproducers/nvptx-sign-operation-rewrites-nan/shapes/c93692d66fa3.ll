; O2 stores 0x3f80 (+1.0), which is not allowed; the reference is 0xbf80 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x7fc0
; RUN-ARG: b = 0x3f80
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b) #0 {
entry:
  %fsub = fsub bfloat -0.0, %a
  store bfloat %fsub, ptr addrspace(1) %out
  %copysign = call bfloat @llvm.copysign.bf16(bfloat %b, bfloat %a)
  %fsub1 = fsub bfloat -0.0, %copysign
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %fsub1, ptr addrspace(1) %out.at
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="sm_90" }
