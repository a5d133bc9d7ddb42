; O2 stores 0x40000000 (1073741824), which is not allowed; the reference is 0x1fc00000 (532676608)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x80000000
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, i32 %b) #0 {
entry:
  %fcmp = fcmp oeq float %a, 0x380FFFFFC0000000
  %select = select i1 %fcmp, float %a, float 1.0
  %bitcast = bitcast float %select to i32
  %ashr = ashr i32 %bitcast, %b
  store i32 %ashr, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
