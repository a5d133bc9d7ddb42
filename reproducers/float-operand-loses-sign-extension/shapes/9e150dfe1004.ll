; O2 stores 0x0000ffff (+9.18340949e-41), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 16 1
; RUN-ARG: out = i16 0x0000*2992
; RUN-ARG: a = i16 0x0001*15, 0xffff
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, float %b) #0 {
entry:
  %workgroup.id.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %workgroup.id.x
  %a.value = load i16, ptr addrspace(1) %a.at
  %out.at = getelementptr [384 x i8], ptr addrspace(1) %out, i32 %workgroup.id.x
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 18
  store i16 %a.value, ptr addrspace(1) %out.at1
  %sext = sext i16 %a.value to i32
  %bitcast = bitcast i32 %sext to float
  %minnum = call float @llvm.minnum.f32(float %bitcast, float %b)
  %bitcast1 = bitcast float %minnum to i32
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 220
  store i32 %bitcast1, ptr addrspace(1) %out.at2
  ret void
}

declare float @llvm.minnum.f32(float, float)
declare i32 @llvm.amdgcn.workgroup.id.x()

attributes #0 = { "target-cpu"="gfx950" }
