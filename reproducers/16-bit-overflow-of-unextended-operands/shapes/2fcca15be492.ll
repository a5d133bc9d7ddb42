; O0 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0xff
; RUN-ARG: b = i8 0x01, 0x00*3
; RUN-ARG: c = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, ptr addrspace(1) %b, i1 %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i8, ptr addrspace(1) %b, i32 %lane
  %b.value = load i8, ptr addrspace(1) %b.at
  %umul.with.overflow = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 1, i8 %a)
  %extractvalue = extractvalue { i8, i1 } %umul.with.overflow, 1
  %zext = zext i1 %extractvalue to i8
  %select = select i1 %c, i8 1, i8 %b.value
  %udiv = udiv i8 %zext, %select
  store i8 %udiv, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare { i8, i1 } @llvm.umul.with.overflow.i8(i8, i8)

attributes #0 = { "target-cpu"="gfx1100" }
