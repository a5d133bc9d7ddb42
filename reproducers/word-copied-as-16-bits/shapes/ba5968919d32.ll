; O0 stores 0x3f80 (+1.0), which is not allowed; the reference is 0xbf80 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80
; RUN-ARG: b = double 0xbff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr double, ptr addrspace(1) %b, i32 %lane
  %b.value = load double, ptr addrspace(1) %b.at
  %fptrunc = fptrunc double %b.value to bfloat
  %copysign = call bfloat @llvm.copysign.bf16(bfloat %a, bfloat %fptrunc)
  store bfloat %copysign, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
