; Wrong value because si-peephole-sdwa rewrites `v_cvt_f32_u32(v_ashrrev_i16(x)) -> v_cvt_f32_u32_sdwa`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*4
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0x0001
; RUN-ARG: d = 0x0001
; RUN-ARG: e = i16 0xffff, 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, i16 %b, i16 %c, i16 %d, ptr addrspace(1) %e) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %e.at = getelementptr i16, ptr addrspace(1) %e, i32 %lane
  %e.value = load i16, ptr addrspace(1) %e.at
  br i1 %a, label %block1, label %block

block:
  %sdiv = sdiv i16 %d, %c
  br label %block1

block1:
  %phi = phi i16 [ %sdiv, %block ], [ %b, %entry ]
  store i16 %phi, ptr addrspace(1) %out
  %ashr = ashr i16 %e.value, 8
  %uitofp = uitofp i16 %ashr to float
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %uitofp, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx90a" }
