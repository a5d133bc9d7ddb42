; O2 stores 0x00000003 (3), which is not allowed; the reference is 0x00000002 (2)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x00000001
; RUN-ARG: e = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, i32 %b, i32 %c, i32 %d, i32 %e) #0 {
entry:
  %and = and i32 %e, 255
  %and1 = and i32 %d, 255
  %mul = mul i32 %and, %and1
  %and2 = and i32 %c, 255
  %and3 = and i32 %b, 255
  %mul1 = mul i32 %and2, %and3
  %add = add i32 %mul, %mul1
  %select = select i1 %a, i32 %add, i32 %mul1
  store i32 %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
