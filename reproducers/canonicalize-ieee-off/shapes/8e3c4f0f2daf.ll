; O0 stores 0x7f802000 (+sNaN(0x2000)), O2 stores 0x7f802000 (+sNaN(0x2000)), which is not allowed; the reference is 0x7fc02000 (+qNaN(0x2000))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0xffffffff
; RUN-ARG: b = 0xffffffff
; RUN-ARG: c = 0x7c01
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i32 %b, half %c) #0 {
entry:
  %fpext = fpext half %c to float
  %bitcast = bitcast float %fpext to i32
  %xor = xor i32 %bitcast, %a
  %xor1 = xor i32 %xor, %b
  %bitcast1 = bitcast i32 %xor1 to float
  %canonicalize = call float @llvm.canonicalize.f32(float %bitcast1)
  store float %canonicalize, ptr addrspace(1) %out
  ret void
}

declare float @llvm.canonicalize.f32(float)

attributes #0 = { "amdgpu-ieee"="false" "target-cpu"="gfx950" }
