; O0 stores 0x80000000 (-0.0), O2 stores 0x80000000 (-0.0), which is not allowed; the reference is 0x00000000 (+0.0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = float 0x00000000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, float %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr float, ptr addrspace(1) %a, i32 %lane
  %a.value = load float, ptr addrspace(1) %a.at
  %fmul = fmul float -1.0, %a.value
  %fadd = fadd float %fmul, 0.0
  %fmul1 = fmul float %fadd, %b
  store float %fmul1, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
