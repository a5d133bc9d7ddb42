; O2 stores 0x0001 (1), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*4
; RUN-ARG: a = i16 0xffff, 0x0000
; RUN-ARG: b = 0x0001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <2 x i16> %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %lane
  %a.value = load i16, ptr addrspace(1) %a.at
  store i16 %a.value, ptr addrspace(1) %out
  %insertelement = insertelement <2 x i16> <i16 1, i16 1>, i16 %a.value, i32 0
  %ashr = ashr <2 x i16> %insertelement, <i16 8, i16 8>
  %and = and <2 x i16> %ashr, %b
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store <2 x i16> %and, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
