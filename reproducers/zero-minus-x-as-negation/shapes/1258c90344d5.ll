; O0 stores 0x80000000 (-0.0), O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = float 0x00000000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, float %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr float, ptr addrspace(1) %a, i32 %lane
  %a.value = load float, ptr addrspace(1) %a.at
  %fsub = fsub float 0.0, %a.value
  %fmul = fmul float %fsub, %b
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
