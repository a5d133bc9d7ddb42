; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x7fc0 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x7fc0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fadd = fadd bfloat %a, 0xR7F80
  %fsub = fsub ninf nsz bfloat 0.0, %fadd
  store bfloat %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
