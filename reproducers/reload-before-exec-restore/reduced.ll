; Wrong memory access from `icmp` at O0
; RUN-TOOLCHAIN: llvm-16
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = i32 0x00000001
; RUN-ARG: b = i32 0x00000001
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %c, i32 %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %lane
  %b.value = load i32, ptr addrspace(1) %b.at
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %icmp = icmp eq i32 %a.value, %d
  br i1 %icmp, label %block, label %block1

block:
  br label %block1

block1:
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %b.value
  store i32 %c, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx90a" }
