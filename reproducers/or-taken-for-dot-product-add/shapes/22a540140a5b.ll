; O2 stores 0x00000003 (3), which is not allowed; the reference is 0x00000002 (2)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x01
; RUN-ARG: c = 0x01
; RUN-ARG: d = 0x01
; RUN-ARG: e = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, i8 %b, i8 %c, i8 %d, i8 %e) #0 {
entry:
  %zext = zext i8 %e to i32
  %zext1 = zext i8 %d to i32
  %mul = mul i32 %zext, %zext1
  %zext2 = zext i8 %c to i32
  %zext3 = zext i8 %b to i32
  %mul1 = mul i32 %zext2, %zext3
  %add = add i32 %mul, %mul1
  %select = select i1 %a, i32 %add, i32 %mul1
  store i32 %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
