; Wrong value because expand-reductions rewrites `vector.reduce.fmin nnan(x) -> extractelement(select nnan(fcmp olt nn...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x0000, 0x007f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x bfloat> %a) #0 {
entry:
  %vector.reduce.fmin = call nnan bfloat @llvm.vector.reduce.fmin.v2bf16(<2 x bfloat> %a)
  store bfloat %vector.reduce.fmin, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.vector.reduce.fmin.v2bf16(<2 x bfloat>)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx942" }
