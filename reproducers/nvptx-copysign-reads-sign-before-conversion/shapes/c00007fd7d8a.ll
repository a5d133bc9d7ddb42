; O0 stores 0xbf80 (-1.0), O2 stores 0xbf80 (-1.0), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0xffc00000
; RUN-ARG: b = 0x3f80
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, bfloat %b) #0 {
entry:
  %fptrunc = fptrunc float %a to bfloat
  %copysign = call bfloat @llvm.copysign.bf16(bfloat %b, bfloat %fptrunc)
  store bfloat %copysign, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %fptrunc, ptr addrspace(1) %out.at
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="sm_90" }
