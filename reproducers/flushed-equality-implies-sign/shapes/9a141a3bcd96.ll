; O2 stores 0x00000001 (1), which is not allowed; the reference is 0x3f800000 (1065353216)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x80000000
; RUN-ARG: c = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, float %b, i32 %c) #0 {
entry:
  %fcmp = fcmp oeq float %b, 0x380FFFFFC0000000
  %select = select i1 %fcmp, float %b, float 1.0
  %bitcast = bitcast float %select to i32
  %icmp = icmp slt i32 %bitcast, 1
  %select1 = select i1 %icmp, i32 %c, i32 %a
  %smax = call i32 @llvm.smax.i32(i32 %bitcast, i32 %select1)
  store i32 %smax, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.smax.i32(i32, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
