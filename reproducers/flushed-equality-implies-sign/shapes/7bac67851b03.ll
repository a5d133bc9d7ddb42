; O2 stores 0x7fffffff (2147483647), which is not allowed; the reference is 0x3f7fffff (1065353215)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x80000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fcmp = fcmp oeq float %a, 0x380FFFFFC0000000
  %select = select i1 %fcmp, float %a, float 1.0
  %bitcast = bitcast float %select to i32
  %ssub.sat = call i32 @llvm.ssub.sat.i32(i32 %bitcast, i32 1)
  store i32 %ssub.sat, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.ssub.sat.i32(i32, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
