; O2 stores 0x00008000 (+4.59177481e-41), which is not allowed; the reference is 0xffff8000 (-qNaN(0x3f8000))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = i16 0x0001, 0x0000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x000f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, float %b, i16 %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %shl = shl i16 %a.value, %c
  %sext = sext i16 %shl to i32
  %bitcast = bitcast i32 %sext to float
  %fmul = fmul float %bitcast, %b
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
