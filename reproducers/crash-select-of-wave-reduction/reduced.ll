; Crash compiling `fcmp` + `llvm.amdgcn.wave.reduce.or` + `bitcast` + `select` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = half 0x0000*256
; RUN-ARG: a = i32 0x00000001*128
; RUN-ARG: b = 0x3c00*2
; RUN-ARG: c = 0x3c00*2
; RUN-ARG: d = 0x3c00*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <2 x half> %b, <2 x half> %c, <2 x half> %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %out.at = getelementptr <2 x half>, ptr addrspace(1) %out, i32 %lane
  %fcmp = fcmp ogt <2 x half> %c, %b
  %wave.reduce.or = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %a.value, i32 0)
  %bitcast = bitcast i32 %wave.reduce.or to <2 x half>
  %select = select <2 x i1> %fcmp, <2 x half> %bitcast, <2 x half> %d
  store <2 x half> %select, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.or.i32(i32, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
