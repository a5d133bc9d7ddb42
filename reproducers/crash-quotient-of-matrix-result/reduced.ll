; Crash compiling `llvm.amdgcn.mfma.f64.4x4x4f64` + `fdiv` at O0
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000000000000
; RUN-ARG: b = 0x3ff0000000000000
; RUN-ARG: c = 0x3ff0000000000000
; RUN-ARG: d = 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b, double %c, double %d) #0 {
entry:
  %opaque = call double @llvm.amdgcn.mfma.f64.4x4x4f64(double %c, double %b, double %a, i32 0, i32 0, i32 0)
  %fdiv = fdiv double %opaque, %d
  store double %fdiv, ptr addrspace(1) %out
  ret void
}

declare double @llvm.amdgcn.mfma.f64.4x4x4f64(double, double, double, i32, i32, i32)

attributes #0 = { "target-cpu"="gfx942" }
