; O2 stores 0x000000ff (+3.57331108e-43), which is not allowed; the reference is 0xffffffff (-qNaN(0x3fffff))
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
  %uadd.sat = call i8 @llvm.uadd.sat.i8(i8 %a.value, i8 %a.value)
  %sext = sext i8 %uadd.sat to i32
  %bitcast = bitcast i32 %sext to float
  %fmul = fmul float %bitcast, %b
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i8 @llvm.uadd.sat.i8(i8, i8)

attributes #0 = { "target-cpu"="gfx950" }
