; O2 stores 0x00000001 (+1.40129846e-45), which is not allowed; the reference is 0x00000040 (+8.96831017e-44)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a) #0 {
entry:
  %wave.reduce.add = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 1, i32 0)
  %bitcast = bitcast i32 %wave.reduce.add to float
  %out.at = getelementptr float, ptr addrspace(1) %out, i32 %a
  store float %bitcast, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx950" }
