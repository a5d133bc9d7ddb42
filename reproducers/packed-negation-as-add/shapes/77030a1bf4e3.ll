; O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x807fffff (-1.17549421e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = float 0x3f800000
; RUN-ARG: b = 0x007fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, float %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr float, ptr addrspace(1) %a, i32 %lane
  %a.value = load float, ptr addrspace(1) %a.at
  %fneg = fneg float %a.value
  store float %fneg, ptr addrspace(1) %out
  %fneg1 = fneg float %b
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fneg1, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
