; O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*222
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = half 0xbc00, 0x3c01
; RUN-ARG: c = 0x0
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, ptr addrspace(1) %b, i1 %c, i32 %d) #0 {
entry:
  %workgroup.id.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %b.at = getelementptr half, ptr addrspace(1) %b, i32 %workgroup.id.x
  %out.at = getelementptr [384 x i8], ptr addrspace(1) %out, i32 %d
  %b.value = load volatile half, ptr addrspace(1) %b.at
  %copysign = call half @llvm.copysign.f16(half %a, half %b.value)
  br label %block

block:
  br i1 %c, label %block, label %block1

block1:
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 58
  store half %copysign, ptr addrspace(1) %out.at1
  ret void
}

declare half @llvm.copysign.f16(half, half)
declare i32 @llvm.amdgcn.workgroup.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
