; O2 stores 0xff (-1), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0xbf80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, bfloat %b) #0 {
entry:
  %fptoui = fptoui bfloat %b to i8
  store i8 %fptoui, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 1
  store i8 %a, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
