; in the O2 code, `v_mov_b32_e32 v0, v1` at assembly line 8 needs 6 more wait states after `v_mfma_i32_16x16x64_i8 v[0:3], v[4:7], v[8:11], v[0:3]` at line 49
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00000001*4
; RUN-ARG: b = 0x00000001*4
; RUN-ARG: c = 0x00000001*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x i32> %a, <4 x i32> %b, <4 x i32> %c) #0 {
entry:
  %opaque = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x64.i8(<4 x i32> %b, <4 x i32> %c, <4 x i32> %a, i32 0, i32 0, i32 0)
  %call = call i32 @helper0(<4 x i32> %opaque)
  store i32 %call, ptr addrspace(1) %out
  ret void
}

define internal i32 @helper0(<4 x i32> %v1) #1 {
entry:
  %v2 = extractelement <4 x i32> %v1, i32 1
  ret i32 %v2
}

declare <4 x i32> @llvm.amdgcn.mfma.i32.16x16x64.i8(<4 x i32>, <4 x i32>, <4 x i32>, i32, i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
attributes #1 = { convergent noinline "target-cpu"="gfx950" }
