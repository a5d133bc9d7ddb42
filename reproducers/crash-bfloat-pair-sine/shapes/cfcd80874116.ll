; LLVM ERROR: Cannot select: t31: bf16 = AMDGPUISD::COS_HW t45
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3f80*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x bfloat> %a) #0 {
entry:
  %opaque = call <2 x bfloat> @llvm.cos.v2bf16(<2 x bfloat> %a)
  store <2 x bfloat> %opaque, ptr addrspace(1) %out
  ret void
}

declare <2 x bfloat> @llvm.cos.v2bf16(<2 x bfloat>)

attributes #0 = { "target-cpu"="gfx950" }
