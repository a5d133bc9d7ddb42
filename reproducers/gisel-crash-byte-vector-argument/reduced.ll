; Crash compiling `bitcast` at O0-gisel, in amdgpu-postlegalizer-combiner (`CombinerHelper::replaceSingleDefInstWithReg`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0-gisel,O2-gisel
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x01*8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x i8> %a) #0 {
entry:
  %bitcast = bitcast <8 x i8> %a to i64
  store i64 %bitcast, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
