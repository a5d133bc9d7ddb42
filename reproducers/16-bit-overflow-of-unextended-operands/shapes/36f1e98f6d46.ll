; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x0001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i16> %a) #0 {
entry:
  %umul.with.overflow = call { <2 x i16>, <2 x i1> } @llvm.umul.with.overflow.v2i16(<2 x i16> %a, <2 x i16> %a)
  %extractvalue = extractvalue { <2 x i16>, <2 x i1> } %umul.with.overflow, 1
  %zext = zext <2 x i1> %extractvalue to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out
  ret void
}

declare { <2 x i16>, <2 x i1> } @llvm.umul.with.overflow.v2i16(<2 x i16>, <2 x i16>)

attributes #0 = { "target-cpu"="gfx950" }
