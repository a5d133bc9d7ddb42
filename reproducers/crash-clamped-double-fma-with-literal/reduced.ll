; Crash compiling `fmul` + `fsub` + `llvm.maxnum` + `llvm.minnum` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = double 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr double, ptr addrspace(1) %a, i32 %lane
  %a.value = load double, ptr addrspace(1) %a.at
  %fmul = fmul contract double 1.5, %a.value
  %fsub = fsub contract double 1.5, %fmul
  %maxnum = call double @llvm.maxnum.f64(double %fsub, double 0.0)
  %minnum = call double @llvm.minnum.f64(double %maxnum, double 1.0)
  store double %minnum, ptr addrspace(1) %out
  ret void
}

declare double @llvm.maxnum.f64(double, double)
declare double @llvm.minnum.f64(double, double)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
