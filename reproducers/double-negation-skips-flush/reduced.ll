; Wrong combination of results because EarlyCSEPass rewrites `fsub nsz(0.0, fsub(0.0, x)) -> x`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*2
; RUN-ARG: a = 0x000fffffffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %fsub = fsub double 0.0, %a
  %fsub1 = fsub nsz double 0.0, %fsub
  store double %fsub1, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store double %fsub, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
