; Wrong value after amdgpu-isel rewrites `BUILD_VECTOR(x, x, undef, poison) -> BUILD_VECTOR, bitcast`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*80
; RUN-ARG: a = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %alloca = alloca [8 x bfloat], align 16, addrspace(5)
  %out.at = getelementptr [96 x i8], ptr addrspace(1) %out, i32 %a
  store bfloat 0xR0101, ptr addrspace(5) %alloca
  %memory.at = getelementptr i8, ptr addrspace(5) %alloca, i64 2
  store bfloat 0xR0101, ptr addrspace(5) %memory.at
  %memory.at1 = getelementptr bfloat, ptr addrspace(5) %alloca, i32 0
  %memory.value = load <3 x bfloat>, ptr addrspace(5) %memory.at1
  %bitcast = bitcast <3 x bfloat> %memory.value to <3 x half>
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 56
  store <3 x half> %bitcast, ptr addrspace(1) %out.at1
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx1201" }
