; O2 stores 0xffffffff (-1), which is not allowed; the reference is 0x8000fffe (-2147418114)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = i32 0x7fffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %trunc = trunc i32 %a.value to i16
  %ashr = ashr i16 %trunc, 8
  %zext = zext i16 %ashr to i32
  %uadd.sat = call i32 @llvm.uadd.sat.i32(i32 %zext, i32 %a.value)
  store i32 %uadd.sat, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.uadd.sat.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
