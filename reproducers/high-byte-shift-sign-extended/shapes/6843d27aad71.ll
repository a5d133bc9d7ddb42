; O2 stores 0xffffff81 (-127), which is not allowed; the reference is 0x0000ff81 (65409)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = i16 0x0001, 0x0000
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0x0001
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i16 %b, i16 %c, i32 %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %fshr = call i16 @llvm.fshr.i16(i16 %c, i16 %a.value, i16 %b)
  %ashr = ashr i16 %fshr, 8
  %zext = zext i16 %ashr to i32
  %or = or i32 %d, %zext
  store i32 %or, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.fshr.i16(i16, i16, i16)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
