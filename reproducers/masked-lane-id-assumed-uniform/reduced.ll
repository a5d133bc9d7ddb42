; Wrong value because amdgpu-uniform-intrinsic-combine rewrites `readlane(x, y) -> x`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000*64
; RUN-ARG: a = i32 0x00000000*32, 0x00000001*5, 0x00000000*27
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 !reqd_work_group_size !{i32 64, i32 1, i32 1} {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %mul = mul i32 %a.value, 32
  %and = and i32 %lane, %mul
  %readlane = call i32 @llvm.amdgcn.readlane(i32 %and, i32 %b)
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %readlane, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.readlane(i32, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
