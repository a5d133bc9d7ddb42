; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00010000 (65536)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = i16 0xffff, 0x0000
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i16 %b, i32 %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %mul = mul i16 %a.value, %b
  %ashr = ashr i16 %mul, 8
  %zext = zext i16 %ashr to i32
  %add = add i32 %zext, %c
  store i32 %add, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
