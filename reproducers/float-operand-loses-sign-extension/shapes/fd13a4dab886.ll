; O2 stores 0x000000fe (+3.5592981e-43), which is not allowed; the reference is 0xfffffffe (-qNaN(0x3ffffe))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0xff
; RUN-ARG: c = 0x01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, i8 %b, i8 %c) #0 {
entry:
  %usub.sat = call i8 @llvm.usub.sat.i8(i8 %b, i8 %c)
  %sext = sext i8 %usub.sat to i32
  %bitcast = bitcast i32 %sext to float
  %fmul = fmul float %bitcast, %a
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare i8 @llvm.usub.sat.i8(i8, i8)

attributes #0 = { "target-cpu"="gfx950" }
