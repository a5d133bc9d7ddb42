; O0 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = double 0xbff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr double, ptr addrspace(1) %a, i32 %lane
  %a.value = load double, ptr addrspace(1) %a.at
  %copysign = call double @llvm.copysign.f64(double %a.value, double %a.value)
  %fptrunc = fptrunc double %copysign to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare double @llvm.copysign.f64(double, double)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
