; Crash compiling `llvm.fptosi.sat` at O2, in VectorCombinePass (`VectorCombine::foldShuffleOfIntrinsics`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x3c00*2
; RUN-ARG: b = 0x3ff0000000000000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x double> %b) #0 {
entry:
  %fptosi.sat = call <2 x i32> @llvm.fptosi.sat.v2i32.v2f64(<2 x double> %b)
  %fptosi.sat1 = call <2 x i32> @llvm.fptosi.sat.v2i32.v2f16(<2 x half> %a)
  %shufflevector = shufflevector <2 x i32> %fptosi.sat, <2 x i32> %fptosi.sat1, <2 x i32> <i32 1, i32 3>
  store <2 x i32> %shufflevector, ptr addrspace(1) %out
  ret void
}

declare <2 x i32> @llvm.fptosi.sat.v2i32.v2f16(<2 x half>)
declare <2 x i32> @llvm.fptosi.sat.v2i32.v2f64(<2 x double>)

attributes #0 = { "target-cpu"="gfx950" }
