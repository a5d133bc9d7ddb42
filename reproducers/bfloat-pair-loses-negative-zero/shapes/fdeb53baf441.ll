; Wrong sign of zero from `fsub` at O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80
; RUN-ARG: b = bfloat 0x3f80, 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr bfloat, ptr addrspace(1) %b, i32 %lane
  %b.value = load bfloat, ptr addrspace(1) %b.at
  store bfloat -0.0, ptr addrspace(1) %out
  %fsub = fsub bfloat %a, %b.value
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %fsub, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx942" }
