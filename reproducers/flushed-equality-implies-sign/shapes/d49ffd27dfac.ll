; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x7f000000 (2130706432)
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
  %uadd.sat = call i32 @llvm.uadd.sat.i32(i32 %bitcast, i32 %bitcast)
  store i32 %uadd.sat, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.uadd.sat.i32(i32, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
