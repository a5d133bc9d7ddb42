; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = bfloat 0x3f80*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x bfloat>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x bfloat>, ptr addrspace(1) %a.at
  %select = select <2 x i1> <i1 false, i1 true>, <2 x bfloat> %a.value, <2 x bfloat> <bfloat 0xRBEFF, bfloat 0xR5F80>
  %ceil = call <2 x bfloat> @llvm.ceil.v2bf16(<2 x bfloat> %select)
  store <2 x bfloat> %ceil, ptr addrspace(1) %out
  ret void
}

declare <2 x bfloat> @llvm.ceil.v2bf16(<2 x bfloat>)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx90a" }
