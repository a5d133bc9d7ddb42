; Wrong value after si-fix-sgpr-copies leaves a whole register in the place of a half
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = i16 0x0001, 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, ptr addrspace(1) %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %c.at = getelementptr i16, ptr addrspace(1) %c, i32 %lane
  %c.value = load i16, ptr addrspace(1) %c.at
  store i16 %c.value, ptr addrspace(1) %out
  %fmul = fmul half %a, %b
  %canonicalize = call half @llvm.canonicalize.f16(half %fmul)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store half %canonicalize, ptr addrspace(1) %out.at
  ret void
}

declare half @llvm.canonicalize.f16(half)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
