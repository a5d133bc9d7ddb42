; Crash compiling `fsub` + `bitcast` + `llvm.amdgcn.readfirstlane` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 256
; RUN-ARG: out = float 0x00000000*7
; RUN-ARG: a = float 0x00000000*512
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x3f800000*2
; RUN-ARG: d = 0x3f800000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, <2 x float> %c, <2 x float> %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x float>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x float>, ptr addrspace(1) %a.at
  %fsub = fsub <2 x float> %c, %a.value
  %bitcast = bitcast <2 x float> %fsub to i64
  %readfirstlane = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %bitcast)
  %bitcast1 = bitcast i64 %readfirstlane to <2 x float>
  %shufflevector = shufflevector <2 x float> %d, <2 x float> %bitcast1, <3 x i32> <i32 3, i32 0, i32 0>
  %out.at = getelementptr <3 x float>, ptr addrspace(1) %out, i32 %b
  store <3 x float> %shufflevector, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.readfirstlane.i64(i64)

attributes #0 = { "target-cpu"="gfx1100" }
