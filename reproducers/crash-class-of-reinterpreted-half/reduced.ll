; Crash compiling `bitcast` + `llvm.is.fpclass` at O2, in InstCombinePass (`InstCombinerImpl::visitFCmpInst`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %bitcast = bitcast half %a to bfloat
  %is.fpclass = call i1 @llvm.is.fpclass.bf16(bfloat %bitcast, i32 96)
  %zext = zext i1 %is.fpclass to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare i1 @llvm.is.fpclass.bf16(bfloat, i32)

attributes #0 = { "target-cpu"="gfx950" }
