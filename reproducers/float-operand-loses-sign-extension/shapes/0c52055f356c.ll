; O2 stores 0x00ff (+1.51991844e-05), which is not allowed; the reference is 0xffff (-qNaN(0x1ff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = i16 0xffff, 0x0000
; RUN-ARG: b = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, half %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %ashr = ashr i16 %a.value, 8
  %bitcast = bitcast i16 %ashr to half
  %fmul = fmul half %bitcast, %b
  store half %fmul, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store i16 %a.value, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
