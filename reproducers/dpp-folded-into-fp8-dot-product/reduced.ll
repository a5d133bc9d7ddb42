; The back end leaves `v_dot4_f32_bf8_bf8_e64_dpp` without a register in place of its constant at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = float 0x00000000*64
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, i32 %b, i32 %c, i32 %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %out.at = getelementptr float, ptr addrspace(1) %out, i32 %lane
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %d, i32 %c, i32 247, i32 15, i32 15, i1 true)
  %opaque = call float @llvm.amdgcn.dot4.f32.bf8.bf8(i32 %update.dpp, i32 %b, float %a)
  store float %opaque, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.amdgcn.dot4.f32.bf8.bf8(i32, i32, float)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
