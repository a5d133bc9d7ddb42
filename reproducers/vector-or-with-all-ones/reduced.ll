; Wrong value because si-fold-operands rewrites `v_or_b32(x, y) -> no instruction`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = i32 0x00000001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x i32>, ptr addrspace(1) %a.at
  %or = or <2 x i32> %a.value, <i32 -1, i32 16>
  store <2 x i32> %or, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
