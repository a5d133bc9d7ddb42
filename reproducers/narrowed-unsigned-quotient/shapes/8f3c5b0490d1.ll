; O0 stores 0x0000003f (63), which is not allowed; the reference is 0x0000001f (31)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0xffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %ctpop = call i32 @llvm.ctpop.i32(i32 %a)
  %urem = urem i32 -1, %ctpop
  store i32 %urem, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.ctpop.i32(i32)

attributes #0 = { "target-cpu"="gfx950" }
