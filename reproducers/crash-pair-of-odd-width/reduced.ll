; Crash compiling `trunc` + `llvm.ctpop` + `sext` at O0, in amdgpu-isel (`DAGTypeLegalizer::PromoteIntRes_TRUNCATE`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i8> %a) #0 {
entry:
  %trunc = trunc <2 x i8> %a to <2 x i5>
  %ctpop = call <2 x i5> @llvm.ctpop.v2i5(<2 x i5> %trunc)
  %sext = sext <2 x i5> %ctpop to <2 x i8>
  store <2 x i8> %sext, ptr addrspace(1) %out
  ret void
}

declare <2 x i5> @llvm.ctpop.v2i5(<2 x i5>)

attributes #0 = { "target-cpu"="gfx90a" }
