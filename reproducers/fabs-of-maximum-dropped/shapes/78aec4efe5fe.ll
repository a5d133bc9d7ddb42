; O2 stores 0x00000001 (1), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x3f80, 0x7f81
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x bfloat> %a) #0 {
entry:
  %minnum = call <2 x bfloat> @llvm.minnum.v2bf16(<2 x bfloat> %a, <2 x bfloat> <bfloat 1.0, bfloat 1.0>)
  %is.fpclass = call <2 x i1> @llvm.is.fpclass.v2bf16(<2 x bfloat> %minnum, i32 1020)
  %zext = zext <2 x i1> %is.fpclass to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store <2 x bfloat> %minnum, ptr addrspace(1) %out.at
  ret void
}

declare <2 x bfloat> @llvm.minnum.v2bf16(<2 x bfloat>, <2 x bfloat>)
declare <2 x i1> @llvm.is.fpclass.v2bf16(<2 x bfloat>, i32)

attributes #0 = { "target-cpu"="gfx950" }
