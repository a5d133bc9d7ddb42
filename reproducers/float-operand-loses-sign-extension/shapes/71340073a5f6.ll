; O2 stores 0x0000ffff (+9.18340949e-41), which is not allowed; the reference is 0xffffffff (-qNaN(0x3fffff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x01
; RUN-ARG: b = i8 0xff, 0x00*3
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, ptr addrspace(1) %b, float %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i8, ptr addrspace(1) %b, i32 %lane
  %b.value = load i8, ptr addrspace(1) %b.at
  %smin = call i8 @llvm.smin.i8(i8 %a, i8 %b.value)
  %sext = sext i8 %smin to i32
  %bitcast = bitcast i32 %sext to float
  %fmul = fmul float %bitcast, %c
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i8 @llvm.smin.i8(i8, i8)

attributes #0 = { "target-cpu"="gfx950" }
