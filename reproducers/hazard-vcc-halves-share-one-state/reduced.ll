; amdgpu-wait-sgpr-hazards leaves `v_cndmask_b32_e32` without s_wait_alu depctr_va_vcc(0) after `v_cmp_gt_u32_e32` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 32
; RUN-ARG: a = i32 0x00000001*32
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %a, i32 %b, i32 %c, i32 %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %icmp = icmp ult i32 %a.value, %b
  %select = select i1 %icmp, i32 %lane, i32 %a.value
  %icmp1 = icmp ult i32 %select, %c
  %select1 = select i1 %icmp1, i32 %a.value, i32 %select
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %a.value)
  %add = add i32 %readfirstlane, %d
  %xor = xor i32 %add, %d
  %add1 = add i32 %xor, %d
  %xor1 = xor i32 %add1, %d
  call void asm sideeffect "", "{vcc_hi},v"(i32 %xor1, i32 %select1)
  store i32 %select1, ptr addrspace(1) %a.at
  ret void
}

declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
