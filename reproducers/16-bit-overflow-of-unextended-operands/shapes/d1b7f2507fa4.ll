; O0 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: x = 0xffff
; RUN-ARG: out1 = i32 0x00000000
; RUN-ARG: x2 = 0xffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(i16 %x, ptr addrspace(1) %out1, i16 %x2) #0 {
entry:
  %v31 = call { i16, i1 } @llvm.umul.with.overflow.i16(i16 %x2, i16 %x)
  %v32 = extractvalue { i16, i1 } %v31, 1
  %wide = zext i1 %v32 to i32
  store i32 %wide, ptr addrspace(1) %out1
  ret void
}

declare { i16, i1 } @llvm.umul.with.overflow.i16(i16, i16)

attributes #0 = { "target-cpu"="gfx950" }
