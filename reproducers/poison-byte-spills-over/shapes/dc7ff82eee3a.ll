; O0 stores 0xff (-1), O2 stores 0xff (-1), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0xbff0000000000000
; RUN-ARG: b = 0x01*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, <3 x i8> %b) #0 {
entry:
  %fptoui = fptoui double %a to i8
  %insertelement = insertelement <3 x i8> %b, i8 %fptoui, i32 0
  store <3 x i8> %insertelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
