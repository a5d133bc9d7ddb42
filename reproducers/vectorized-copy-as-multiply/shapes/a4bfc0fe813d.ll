; O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x03ff (+6.09755516e-05)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x03ff
; RUN-ARG: b = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fmul = fmul half %b, %a
  store half %fmul, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store half %a, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx90a" }
