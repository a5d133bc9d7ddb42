; O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = i32 0xffffffff
; RUN-ARG: b = 0xffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %trunc = trunc i32 %a.value to i16
  %ashr = ashr i16 %trunc, 8
  %zext = zext i16 %ashr to i32
  %icmp = icmp ule i32 %b, %zext
  %zext1 = zext i1 %icmp to i32
  store i32 %zext1, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
