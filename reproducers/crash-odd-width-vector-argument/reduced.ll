; Crash compiling `helper` at O0, in amdgpu-isel (`getCopyToParts`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-FUNCTION: kernel
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
entry:
  %call = call i64 @helper(<4 x i33> zeroinitializer)
  store i64 %call, ptr addrspace(1) %out
  ret void
}

define internal i64 @helper(<4 x i33> %x) #1 {
_0:
  ret i64 0
}

attributes #0 = { "target-cpu"="gfx950" }
attributes #1 = { convergent noinline "target-cpu"="gfx950" }
