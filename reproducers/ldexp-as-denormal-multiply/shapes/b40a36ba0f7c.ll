; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x0020 (+2.93873588e-39)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %ldexp = call bfloat @llvm.ldexp.bf16.i32(bfloat %a, i32 -128)
  store bfloat %ldexp, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.ldexp.bf16.i32(bfloat, i32)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
