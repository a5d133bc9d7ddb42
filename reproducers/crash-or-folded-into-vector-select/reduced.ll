; Crash compiling `icmp` + `select` + `bitcast` + `or` at O2, in amdgpu-codegenprepare (`AMDGPUCodeGenPrepareImpl::foldBinOpIntoSelect`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x0000000000000001*2
; RUN-ARG: b = 0x0000000000000001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i64> %a, <2 x i64> %b) #0 {
entry:
  %icmp = icmp sgt <2 x i64> %b, %a
  %select = select <2 x i1> %icmp, <2 x float> <float 1.0, float 1.0>, <2 x float> zeroinitializer
  %bitcast = bitcast <2 x float> %select to i64
  %or = or i64 %bitcast, 1
  store i64 %or, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
