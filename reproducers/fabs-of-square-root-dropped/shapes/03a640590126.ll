; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x80000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %sqrt = call nnan nsz float @llvm.sqrt.f32(float %a)
  %bitcast = bitcast float %sqrt to i32
  %icmp = icmp slt i32 %bitcast, 1
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare float @llvm.sqrt.f32(float)

attributes #0 = { "target-cpu"="gfx942" }
