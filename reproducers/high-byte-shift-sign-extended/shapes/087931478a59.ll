; O2 stores 0xffffff81 (-127), which is not allowed; the reference is 0x0000ff81 (65409)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = float 0xff800000
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr float, ptr addrspace(1) %a, i32 %lane
  %a.value = load float, ptr addrspace(1) %a.at
  %fptosi.sat = call i16 @llvm.fptosi.sat.i16.f32(float %a.value)
  %ashr = ashr i16 %fptosi.sat, 8
  %zext = zext i16 %ashr to i32
  %xor = xor i32 %b, %zext
  store i32 %xor, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.fptosi.sat.i16.f32(float)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
