; O2 stores 0xfffffffe (-2), which is not allowed; the reference is 0x0000fffe (65534)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = i16 0xffff, 0x0000
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x0001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, i16 %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %umul.with.overflow = call { i16, i1 } @llvm.umul.with.overflow.i16(i16 %a.value, i16 %c)
  %extractvalue = extractvalue { i16, i1 } %umul.with.overflow, 0
  %ashr = ashr i16 %extractvalue, 8
  %zext = zext i16 %ashr to i32
  %xor = xor i32 %zext, %b
  store i32 %xor, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare { i16, i1 } @llvm.umul.with.overflow.i16(i16, i16)

attributes #0 = { "target-cpu"="gfx950" }
