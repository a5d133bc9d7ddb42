; O2 stores 0x000000ff (+3.57331108e-43), which is not allowed; the reference is 0xffffffff (-qNaN(0x3fffff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x01
; RUN-ARG: d = i8 0xff, 0x00*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, float %b, i8 %c, ptr addrspace(1) %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %d.at = getelementptr i8, ptr addrspace(1) %d, i32 %lane
  %d.value = load i8, ptr addrspace(1) %d.at
  %select = select i1 %a, i8 %d.value, i8 %c
  %sext = sext i8 %select to i32
  %bitcast = bitcast i32 %sext to float
  %fmul = fmul float %bitcast, %b
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
