; Wrong value because AMDGPUUniformIntrinsicCombinePass rewrites `readlane(x, y) -> x`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 256
; RUN-ARG: out = i64 0x0000000000000000*55
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i32 %b) #0 !reqd_work_group_size !{i32 256, i32 1, i32 1} {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %out.at = getelementptr [432 x i8], ptr addrspace(1) %out, i32 %a
  %zext = zext i32 %lane to i64
  %zext1 = zext i32 %lane to i64
  %shl = shl i64 %zext1, 6
  %and = and i64 %zext, %shl
  %readlane = call i64 @llvm.amdgcn.readlane.i64(i64 %and, i32 %b)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 0
  store i64 %readlane, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.readlane.i64(i64, i32)

attributes #0 = { "target-cpu"="gfx90a" }
