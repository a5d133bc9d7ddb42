; O2 stores 0x0000000080000000 (2147483648), which is not allowed; the reference is 0x000000003f800000 (1065353216)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x80000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fcmp = fcmp oeq float %a, 0x380FFFFFC0000000
  %select = select i1 %fcmp, float %a, float 1.0
  %bitcast = bitcast float %select to i32
  %sext = sext i32 %bitcast to i64
  store i64 %sext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
