; O2 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0xff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i8 %b) #0 {
entry:
  %mul = mul i8 %a, %a
  %uadd.sat = call i8 @llvm.uadd.sat.i8(i8 %mul, i8 %b)
  %add = add i8 %uadd.sat, %mul
  store i8 %add, ptr addrspace(1) %out
  ret void
}

declare i8 @llvm.uadd.sat.i8(i8, i8)

attributes #0 = { "target-cpu"="gfx950" }
