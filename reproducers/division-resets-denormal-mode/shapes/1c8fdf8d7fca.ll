; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x3f7e (+0.9921875)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: out1 = bfloat 0x0000*2
; RUN-ARG: a = 0x3f800000*2
; RUN-ARG: b = 0x3f800000*2
; RUN-ARG: c = 0x007f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, <2 x float> %a, <2 x float> %b, bfloat %c) #0 {
entry:
  %fdiv = fdiv <2 x float> %b, %a
  store <2 x float> %fdiv, ptr addrspace(1) %out
  %frexp = call { bfloat, i32 } @llvm.frexp.bf16.i32(bfloat %c)
  %extractvalue = extractvalue { bfloat, i32 } %frexp, 0
  store bfloat %extractvalue, ptr addrspace(1) %out1
  ret void
}

declare { bfloat, i32 } @llvm.frexp.bf16.i32(bfloat)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
