; O2 stores 0xbf80 (-1.0), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x7f81
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat -1.0, bfloat %a)
  %copysign = call bfloat @llvm.copysign.bf16(bfloat -1.0, bfloat %minnum)
  store bfloat %copysign, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %minnum, ptr addrspace(1) %out.at
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)
declare bfloat @llvm.minnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx950" }
