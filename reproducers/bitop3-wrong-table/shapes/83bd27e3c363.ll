; O0 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0x01
; RUN-ARG: c = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i8 %b, i8 %c) #0 {
entry:
  %xor = xor i8 %a, %c
  %and = and i8 %c, %xor
  %xor1 = xor i8 %xor, %and
  %xor2 = xor i8 %xor1, %b
  store i8 %xor2, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
