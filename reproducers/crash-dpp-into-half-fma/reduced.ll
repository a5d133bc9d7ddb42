; Crash compiling `llvm.amdgcn.update.dpp` + `trunc` + `bitcast` + `llvm.fma` at O2, in gcn-dpp-combine (`GCNDPPCombine::combineDPPMov`)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1x64
; RUN-ARG: out = i32 0x00000000*46
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, half %b, i32 %c) #0 {
entry:
  %out.at = getelementptr [320 x i8], ptr addrspace(1) %out, i32 0
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %c, i32 %a, i32 345, i32 15, i32 15, i1 true)
  %trunc = trunc i32 %update.dpp to i16
  %bitcast = bitcast i16 %trunc to half
  %fma = call half @llvm.fma.f16(half %bitcast, half 1.5, half %b)
  %fptosi = fptosi half %fma to i32
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 180
  store i32 %fptosi, ptr addrspace(1) %out.at1
  ret void
}

declare half @llvm.fma.f16(half, half, half)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx1201" }
