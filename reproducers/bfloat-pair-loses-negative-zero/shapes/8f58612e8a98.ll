; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3f80
; RUN-ARG: b = bfloat 0x3f80, 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr bfloat, ptr addrspace(1) %b, i32 %lane
  %b.value = load bfloat, ptr addrspace(1) %b.at
  store half -0.0, ptr addrspace(1) %out
  %fadd = fadd bfloat %a, %b.value
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %fadd, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx90a" }
