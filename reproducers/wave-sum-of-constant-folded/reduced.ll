; Wrong value because EarlyCSEPass rewrites `wave.reduce.add(1, 0) -> 1`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 32x2
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %wave.reduce.add = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 1, i32 0)
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %a
  store i32 %wave.reduce.add, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx1100" }
