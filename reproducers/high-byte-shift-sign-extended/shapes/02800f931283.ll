; O2 stores 0xfe000001 (-33554431), which is not allowed; the reference is 0xfffe0001 (-131071)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = i32 0xffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %trunc = trunc i32 %a.value to i16
  %ashr = ashr i16 %trunc, 8
  %zext = zext i16 %ashr to i32
  %umul.with.overflow = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %zext, i32 %zext)
  %extractvalue = extractvalue { i32, i1 } %umul.with.overflow, 0
  store i32 %extractvalue, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare { i32, i1 } @llvm.umul.with.overflow.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
