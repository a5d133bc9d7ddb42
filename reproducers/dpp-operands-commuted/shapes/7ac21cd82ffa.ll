; O2 stores 0x00000001 (+1.40129846e-45), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = float 0x3f800000
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = i64 0x0000000000000000*128
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, ptr addrspace(1) %c, i32 %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %c.at = getelementptr i64, ptr addrspace(1) %c, i32 %lane
  %c.value = load i64, ptr addrspace(1) %c.at
  %a.at = getelementptr float, ptr addrspace(1) %a, i64 %c.value
  %a.value = load float, ptr addrspace(1) %a.at
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %d, i32 %b, i32 281, i32 15, i32 15, i1 true)
  %bitcast = bitcast i32 %update.dpp to float
  %maximum = call float @llvm.maximum.f32(float %a.value, float %bitcast)
  %out.at = getelementptr float, ptr addrspace(1) %out, i64 %c.value
  store float %maximum, ptr addrspace(1) %out.at
  ret void
}

declare float @llvm.maximum.f32(float, float)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
