; Inaccurate `fneg` + `bitcast` + `llvm.amdgcn.wmma.f16.16x16x16.f16.v8f16.v8f16` at O0 and O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 32
; RUN-ARG: out = half 0x0000*128
; RUN-ARG: a = 0x3c00*8
; RUN-ARG: b = 0x3c00*8
; RUN-ARG: c = 0x3f800000*3, 0x3d974000
; RUN-ARG: d = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x half> %a, <8 x half> %b, <4 x float> %c, i64 %d) #0 {
entry:
  %out.at = getelementptr [160 x i8], ptr addrspace(1) %out, i64 %d
  %fneg = fneg <4 x float> %c
  %bitcast = bitcast <4 x float> %fneg to <8 x half>
  %opaque = call <8 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.v8f16.v8f16(<8 x half> %b, <8 x half> %bitcast, <8 x half> %a, i1 false)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 80
  store <8 x half> %opaque, ptr addrspace(1) %out.at1
  ret void
}

declare <8 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.v8f16.v8f16(<8 x half>, <8 x half>, <8 x half>, i1)

attributes #0 = { "target-cpu"="gfx1201" }
