; O0 stores 0xff (-1), O2 stores 0xff (-1), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0x00000000
; RUN-ARG: c = 0xbc00
; RUN-ARG: d = 0x01*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i32 %b, half %c, <4 x i8> %d) #0 {
entry:
  %fptoui = fptoui half %c to i8
  %insertelement = insertelement <4 x i8> %d, i8 %fptoui, i32 0
  %insertelement1 = insertelement <4 x i8> %insertelement, i8 %a, i32 %b
  store <4 x i8> %insertelement1, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
