; O2 stores 0x80000000 (-2147483648), which is not allowed; the reference is 0x3f800000 (1065353216)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x80000000
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, i32 %b, i32 %c) #0 {
entry:
  %fcmp = fcmp oeq float %a, 0x380FFFFFC0000000
  %select = select i1 %fcmp, float %a, float 1.0
  %bitcast = bitcast float %select to i32
  %icmp = icmp sgt i32 %bitcast, 1
  %select1 = select i1 %icmp, i32 %c, i32 %b
  %xor = xor i32 %bitcast, %select1
  store i32 %xor, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
