; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = half 0x3c00, 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, ptr addrspace(1) %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %c.at = getelementptr half, ptr addrspace(1) %c, i32 %lane
  %c.value = load half, ptr addrspace(1) %c.at
  %fmul = fmul half %a, %b
  %canonicalize = call half @llvm.canonicalize.f16(half %fmul)
  store half %canonicalize, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store half %c.value, ptr addrspace(1) %out.at
  ret void
}

declare half @llvm.canonicalize.f16(half)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
