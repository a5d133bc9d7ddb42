; O2 stores 0x00bc (+1.12056732e-05), which is not allowed; the reference is 0xffbc (-qNaN(0x1bc))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = half 0xbc00, 0x0000
; RUN-ARG: c = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, ptr addrspace(1) %b, half %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr half, ptr addrspace(1) %b, i32 %lane
  %b.value = load half, ptr addrspace(1) %b.at
  %fmul = fmul half %b.value, %c
  %bitcast = bitcast half %fmul to i16
  %ashr = ashr i16 %bitcast, 8
  %bitcast1 = bitcast i16 %ashr to half
  %fmul1 = fmul half %bitcast1, %a
  store half %fmul1, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
