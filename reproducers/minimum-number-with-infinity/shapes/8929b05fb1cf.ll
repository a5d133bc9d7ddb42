; O0 stores 0x7f7f (+3.38953139e+38), O2 stores 0x7f7f (+3.38953139e+38), which is not allowed; the reference is 0x3f80 (+1.0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %minimumnum = call ninf bfloat @llvm.minimumnum.bf16(bfloat %a, bfloat 0xR7F7F)
  store bfloat %minimumnum, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="gfx1201" }
