; Crash compiling `fneg` + `llvm.maximumnum` at O0, in amdgpu-isel (`SelectionDAG::RemoveNodeFromCSEMaps`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*8
; RUN-ARG: a = 0x3f80*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x bfloat> %a) #0 {
entry:
  %fneg = fneg <3 x bfloat> %a
  %maximumnum = call <3 x bfloat> @llvm.maximumnum.v3bf16(<3 x bfloat> <bfloat 1.0, bfloat 1.0, bfloat 1.0>, <3 x bfloat> %fneg)
  store <3 x bfloat> %maximumnum, ptr addrspace(1) %out
  %maximumnum1 = call <3 x bfloat> @llvm.maximumnum.v3bf16(<3 x bfloat> %a, <3 x bfloat> <bfloat 1.0, bfloat 1.0, bfloat 1.0>)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store <3 x bfloat> %maximumnum1, ptr addrspace(1) %out.at
  ret void
}

declare <3 x bfloat> @llvm.maximumnum.v3bf16(<3 x bfloat>, <3 x bfloat>)

attributes #0 = { "target-cpu"="gfx950" }
