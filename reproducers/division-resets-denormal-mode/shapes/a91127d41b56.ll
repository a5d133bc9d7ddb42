; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x0040 (+5.87747175e-39)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f00
; RUN-ARG: b = 0x3f80
; RUN-ARG: c = 0x3f80
; RUN-ARG: d = 0x0080
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b, bfloat %c, bfloat %d) #0 {
entry:
  %fdiv = fdiv bfloat %b, %c
  store bfloat %fdiv, ptr addrspace(1) %out
  %fmul = fmul bfloat %d, %a
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %fmul, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
