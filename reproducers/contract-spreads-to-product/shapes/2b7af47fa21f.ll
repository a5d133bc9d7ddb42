; O2 stores 0xbe92000000600000 (-2.682209018223247e-07), which is not allowed; the reference is 0xbe92000000800000 (-2.68220901933347e-07)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff0000030000001
; RUN-ARG: b = 0x3ff8000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b) #0 {
entry:
  %fmul = fmul double -1.0, %b
  %fmul1 = fmul double %a, %fmul
  %fsub = fsub contract double %fmul1, %fmul
  store double %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
