; Wrong value from `llvm.rint` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0xfd12
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  store half 0.0, ptr addrspace(1) %out
  %rint = call bfloat @llvm.rint.bf16(bfloat %a)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %rint, ptr addrspace(1) %out.at
  ret void
}

declare bfloat @llvm.rint.bf16(bfloat)

attributes #0 = { "target-cpu"="gfx950" }
