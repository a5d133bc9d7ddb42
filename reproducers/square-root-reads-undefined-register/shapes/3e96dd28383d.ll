; O2 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0x7fc00000 (+qNaN)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: x = 0xffffffffffffffff
; RUN-ARG: out1 = float 0x00000000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(i64 %x, ptr addrspace(1) %out1) #0 {
entry:
  %v6 = call ninf float @llvm.sqrt.f32(float 0xC7EFF00000000000)
  store float %v6, ptr addrspace(1) %out1
  %to = getelementptr i8, ptr addrspace(1) %out1, i32 8
  store i64 %x, ptr addrspace(1) %to
  ret void
}

declare float @llvm.sqrt.f32(float)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
