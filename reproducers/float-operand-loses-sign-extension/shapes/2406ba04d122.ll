; O2 stores 0x0080 (+7.62939453e-06), which is not allowed; the reference is 0xff80 (-qNaN(0x180))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = half 0x8000, 0x0000
; RUN-ARG: b = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, half %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr half, ptr addrspace(1) %a, i32 %lane
  %a.value = load half, ptr addrspace(1) %a.at
  %bitcast = bitcast half %a.value to i16
  %ashr = ashr i16 %bitcast, 8
  %bitcast1 = bitcast i16 %ashr to half
  %fmul = fmul half %bitcast1, %b
  store half %fmul, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store half %a.value, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
