; Crash compiling `zext` + `srem` at O2, in codegenprepare
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x0001
; RUN-ARG: b = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 range(i16 0, 2) %a, i64 %b) #0 {
entry:
  %zext = zext i16 %a to i64
  %srem = srem i64 %zext, %b
  store i64 %srem, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
