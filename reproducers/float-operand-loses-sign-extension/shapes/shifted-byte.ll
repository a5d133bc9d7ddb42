; O2 stores 0x000000ff (+3.57331108e-43), which is not allowed; the reference is 0xffffffff (-qNaN(0x3fffff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = i32 0xffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %lane
  %b.value = load i32, ptr addrspace(1) %b.at
  %ashr = ashr i32 %b.value, 24
  %bitcast = bitcast i32 %ashr to float
  %fmul = fmul float %bitcast, %a
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
