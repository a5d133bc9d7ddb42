; O2 stores 0x0000fff1 (+9.18144767e-41), which is not allowed; the reference is 0xfffffff1 (-qNaN(0x3ffff1))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x01
; RUN-ARG: b = i8 0x10, 0x00*3
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, ptr addrspace(1) %b, float %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i8, ptr addrspace(1) %b, i32 %lane
  %b.value = load i8, ptr addrspace(1) %b.at
  %ssub.sat = call i8 @llvm.ssub.sat.i8(i8 %a, i8 %b.value)
  %sext = sext i8 %ssub.sat to i32
  %bitcast = bitcast i32 %sext to float
  %fmul = fmul float %bitcast, %c
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i8 @llvm.ssub.sat.i8(i8, i8)

attributes #0 = { "target-cpu"="gfx950" }
