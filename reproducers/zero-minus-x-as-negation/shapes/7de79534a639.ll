; O0 stores 0x8000 (-0.0), O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = half 0x0000*2
; RUN-ARG: b = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, half %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr half, ptr addrspace(1) %a, i32 %lane
  %a.value = load half, ptr addrspace(1) %a.at
  %fsub = fsub half 0.0, %a.value
  %fmul = fmul half %fsub, %b
  store half %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
