; Wrong value because amdgpu-isel rewrites `or(shl(x, 16), sra(y, 16)) -> PERM(y, x, 16779014)`
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0xffffffff
; RUN-ARG: b = i32 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %lane
  %b.value = load i32, ptr addrspace(1) %b.at
  %shl = shl i32 %b.value, 16
  %ashr = ashr i32 %a, 16
  %or = or i32 %shl, %ashr
  store i32 %or, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx942" }
