; O0 stores 0x0000 (0), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = float 0x3f800000*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x float>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x float>, ptr addrspace(1) %a.at
  %fptosi.sat = call <2 x i16> @llvm.fptosi.sat.v2i16.v2f32(<2 x float> %a.value)
  store <2 x i16> %fptosi.sat, ptr addrspace(1) %out
  ret void
}

declare <2 x i16> @llvm.fptosi.sat.v2i16.v2f32(<2 x float>)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
