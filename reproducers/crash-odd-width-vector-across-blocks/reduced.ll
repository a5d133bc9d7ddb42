; Crash compiling `llvm.sshl.sat` + `sext` + `urem` + `zext` at O2, in amdgpu-late-codegenprepare (`LiveRegOptimizer::convertToOptType`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000*4
; RUN-ARG: out1 = i32 0x00000000*2
; RUN-ARG: a = 0x0000000000000001*2
; RUN-ARG: b = 0x0000000000000001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, <2 x i64> %a, <2 x i64> %b) #0 {
entry:
  %sshl.sat = call <2 x i24> @llvm.sshl.sat.v2i24(<2 x i24> zeroinitializer, <2 x i24> zeroinitializer)
  %sext = sext <2 x i24> %sshl.sat to <2 x i64>
  store <2 x i64> %sext, ptr addrspace(1) %out
  %urem = urem <2 x i64> %b, %a
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <2 x i64> %urem, ptr addrspace(1) %out.at
  %zext = zext <2 x i24> %sshl.sat to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out1
  ret void
}

declare <2 x i24> @llvm.sshl.sat.v2i24(<2 x i24>, <2 x i24>)

attributes #0 = { "target-cpu"="gfx950" }
