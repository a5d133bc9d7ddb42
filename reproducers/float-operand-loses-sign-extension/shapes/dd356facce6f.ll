; O2 stores 0x0000ffff (+9.18340949e-41), which is not allowed; the reference is 0xffffffff (-qNaN(0x3fffff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = i8 0xff, 0x00*3
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, float %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i8, ptr addrspace(1) %a, i32 %lane
  %a.value = load i8, ptr addrspace(1) %a.at
  %sext = sext i8 %a.value to i32
  %smin = call i32 @llvm.smin.i32(i32 %sext, i32 1)
  %bitcast = bitcast i32 %smin to float
  %fmul = fmul float %bitcast, %b
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.smin.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
