; O2 stores 0xfff0 (-16), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = i16 0xffff, 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  %ashr = ashr i16 %a.value, 8
  %ctlz = call i16 @llvm.ctlz.i16(i16 %ashr, i1 false)
  store i16 %ctlz, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store i16 %a.value, ptr addrspace(1) %out.at
  ret void
}

declare i16 @llvm.ctlz.i16(i16, i1)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
