; Crash compiling `fptoui` + `llvm.umin` at O0, in amdgpu-isel (`PerformUMinFpToSatCombine`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3f80
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fptoui = fptoui bfloat %a to i32
  %umin = call i32 @llvm.umin.i32(i32 0, i32 %fptoui)
  store i32 %umin, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.umin.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
