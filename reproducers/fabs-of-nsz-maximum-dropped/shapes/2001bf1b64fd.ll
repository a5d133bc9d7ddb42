; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0xffff8000
; RUN-ARG: b = 0x8000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, bfloat %b) #0 {
entry:
  %ldexp = call bfloat @llvm.ldexp.bf16.i32(bfloat -1.0, i32 %a)
  %fsub = fsub bfloat -0.0, %ldexp
  %maximumnum = call nsz bfloat @llvm.maximumnum.bf16(bfloat %fsub, bfloat %b)
  %copysign = call bfloat @llvm.copysign.bf16(bfloat %maximumnum, bfloat -1.0)
  store bfloat %copysign, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)
declare bfloat @llvm.ldexp.bf16.i32(bfloat, i32)
declare bfloat @llvm.maximumnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx950" }
