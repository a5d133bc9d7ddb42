; Crash compiling `fptrunc` + `llvm.copysign` + `fpext` at O0, in postrapseudos (`SIInstrInfo::copyPhysReg`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fptrunc = fptrunc float %a to half
  %copysign = call half @llvm.copysign.f16(half 0.0, half %fptrunc)
  %fpext = fpext half %copysign to float
  store float %fpext, ptr addrspace(1) %out
  ret void
}

declare half @llvm.copysign.f16(half, half)

attributes #0 = { "target-cpu"="gfx1100" }
