; O2 stores 0x7c00 (+inf), which is not allowed; the reference is 0x5808 (+129.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x4f01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fpext = fpext bfloat %a to float
  %ldexp = call float @llvm.ldexp.f32.i32(float %fpext, i32 -24)
  %fptrunc = fptrunc float %ldexp to half
  store half %fptrunc, ptr addrspace(1) %out
  ret void
}

declare float @llvm.ldexp.f32.i32(float, i32)

attributes #0 = { "target-cpu"="gfx950" }
