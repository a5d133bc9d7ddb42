; Crash compiling `mul` + `or` + `add` at O2, in amdgpu-isel (`SITargetLowering::performAddCombine`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = i8 0x01*2, 0x00*2
; RUN-ARG: b = 0x01*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <2 x i8> %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i8>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x i8>, ptr addrspace(1) %a.at
  %mul = mul <2 x i8> %a.value, %a.value
  %or = or <2 x i8> %mul, %b
  %add = add <2 x i8> %or, %mul
  store <2 x i8> %add, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
