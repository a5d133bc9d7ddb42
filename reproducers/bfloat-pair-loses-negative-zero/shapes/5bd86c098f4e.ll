; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = bfloat 0x3f80, 0x0000
; RUN-ARG: b = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, bfloat %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr bfloat, ptr addrspace(1) %a, i32 %lane
  %a.value = load bfloat, ptr addrspace(1) %a.at
  %fmul = fmul bfloat %a.value, %b
  %insertelement = insertelement <2 x bfloat> <bfloat -0.0, bfloat -0.0>, bfloat %fmul, i32 1
  store <2 x bfloat> %insertelement, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
