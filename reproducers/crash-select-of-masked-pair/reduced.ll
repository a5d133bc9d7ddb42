; Crash compiling `and` + `icmp` + `select` at O0, in amdgpu-isel (`InstrEmitter::EmitSpecialNode`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = i32 0x00000001*2
; RUN-ARG: b = 0x00000001*2
; RUN-ARG: c = 0x00000001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <2 x i32> %b, <2 x i32> %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x i32>, ptr addrspace(1) %a.at
  %and = and <2 x i32> %a.value, <i32 2147483647, i32 2147483647>
  %icmp = icmp eq <2 x i32> %and, %b
  %select = select <2 x i1> %icmp, <2 x i32> %c, <2 x i32> %and
  store <2 x i32> %select, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
