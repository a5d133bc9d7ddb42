; O2 stores 0x000000ff (+3.57331108e-43), which is not allowed; the reference is 0x0000ffff (+9.18340949e-41)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = i32 0xffffffff
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, float %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %trunc = trunc i32 %a.value to i16
  %ashr = ashr i16 %trunc, 8
  %zext = zext i16 %ashr to i32
  %bitcast = bitcast i32 %zext to float
  %fmul = fmul float %bitcast, %b
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
