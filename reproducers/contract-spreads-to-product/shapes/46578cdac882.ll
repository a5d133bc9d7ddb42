; O2 stores 0x47efffffefdfffdf (+3.4028235670050425e+38), which is not allowed; the reference is 0x47efffffefdfffde (+3.402823567005042e+38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x3ff8000000000000
; RUN-ARG: b = 0xc7dffffff040003f
; RUN-ARG: c = 0xc7efffffefffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b, double %c) #0 {
entry:
  %fsub = fsub nsz double 0.0, %c
  %fmul = fmul double %a, %fsub
  %fadd = fadd contract double %b, %fmul
  store double %fadd, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
