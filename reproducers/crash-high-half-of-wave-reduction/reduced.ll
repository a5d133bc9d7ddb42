; Crash compiling `llvm.amdgcn.wave.reduce.or` + `bitcast` + `uitofp` at O0, in postrapseudos (`SIInstrInfo::copyPhysReg`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000*137
; RUN-ARG: a = i32 0x00000000*64
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %out.at = getelementptr [400 x i8], ptr addrspace(1) %out, i32 %b
  %wave.reduce.or = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %a.value, i32 0)
  %bitcast = bitcast i32 %wave.reduce.or to <2 x i16>
  %uitofp = uitofp <2 x i16> %bitcast to <2 x bfloat>
  %bitcast1 = bitcast <2 x bfloat> %uitofp to i32
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 144
  store i32 %bitcast1, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.or.i32(i32, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
