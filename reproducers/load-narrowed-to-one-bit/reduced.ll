; Wrong value because VectorCombinePass rewrites `shufflevector(x, poison, <0, p... -> shufflevector(y, poison, <0, p...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = i32 0xffffffff, 0x00000001
; RUN-ARG: b = 0x1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i1 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x i32>, ptr addrspace(1) %a.at
  %trunc = trunc <2 x i32> %a.value to <2 x i1>
  %extractelement = extractelement <2 x i1> %trunc, i32 0
  %zext = zext i1 %extractelement to i32
  store i32 %zext, ptr addrspace(1) %out
  %zext1 = zext i1 %b to i32
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store i32 %zext1, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
