; O2 stores 0xfffffffe (-2), which is not allowed; the reference is 0x0000fffe (65534)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = i16 0xffff, 0x0000
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %ashr = ashr i16 %a.value, 8
  %zext = zext i16 %ashr to i32
  %usub.sat = call i32 @llvm.usub.sat.i32(i32 %zext, i32 %b)
  store i32 %usub.sat, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store i16 %a.value, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.usub.sat.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
