; O2 stores 0xcf000000 (-2147483650.0), which is not allowed; the reference is 0xff800000 (-inf)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %fshr = call i32 @llvm.fshr.i32(i32 %a, i32 1, i32 1)
  %sitofp = sitofp i32 %fshr to half
  %fpext = fpext half %sitofp to float
  store float %fpext, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.fshr.i32(i32, i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
