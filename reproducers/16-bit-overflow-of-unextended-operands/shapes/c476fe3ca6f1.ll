; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x0001*4
; RUN-ARG: b = 0x0001*4
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x i16> %a, <4 x i16> %b, i32 %c, i32 %d) #0 {
entry:
  %extractelement = extractelement <4 x i16> %a, i32 %c
  %extractelement1 = extractelement <4 x i16> %b, i32 %d
  %umul.with.overflow = call { i16, i1 } @llvm.umul.with.overflow.i16(i16 %extractelement, i16 %extractelement1)
  %extractvalue = extractvalue { i16, i1 } %umul.with.overflow, 1
  %zext = zext i1 %extractvalue to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare { i16, i1 } @llvm.umul.with.overflow.i16(i16, i16)

attributes #0 = { "target-cpu"="gfx1100" }
