; Crash compiling `fcmp` + `and` at O0, in si-lower-control-flow (`SILowerControlFlow::run`)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = half 0x3c00, 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr half, ptr addrspace(1) %b, i32 %lane
  %b.value = load half, ptr addrspace(1) %b.at
  %extractvalue = extractvalue { i64, i1 } zeroinitializer, 1
  %fcmp = fcmp uge half %a, %b.value
  br i1 %fcmp, label %block, label %block1

block:
  br label %block2

block1:
  br label %block2

block2:
  %and = and i1 %extractvalue, %extractvalue
  %zext = zext i1 %and to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
