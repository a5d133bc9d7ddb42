; O2 stores 0x03 (3), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a) #0 {
entry:
  %mul = mul i8 %a, %a
  %sub = sub i8 %mul, %a
  %add = add i8 %sub, %mul
  store i8 %sub, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 1
  store i8 %add, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
