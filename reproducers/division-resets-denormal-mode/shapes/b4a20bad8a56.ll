; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x0010 (+1.46936794e-39)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0xffffff7f
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, float %b, float %c, bfloat %d) #0 {
entry:
  %fdiv = fdiv float %b, %c
  store float %fdiv, ptr addrspace(1) %out
  %ldexp = call bfloat @llvm.ldexp.bf16.i32(bfloat %d, i32 %a)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store bfloat %ldexp, ptr addrspace(1) %out.at
  ret void
}

declare bfloat @llvm.ldexp.bf16.i32(bfloat, i32)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
