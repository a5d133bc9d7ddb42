; O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x00000001 (+1.40129846e-45)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = i32 0x00000000*32
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i32 %b) #0 {
entry:
  %out.at = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %b
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %a, i32 %a, i32 356, i32 15, i32 15, i1 true)
  %bitcast = bitcast i32 %update.dpp to float
  %fptosi = fptosi float %bitcast to i32
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 40
  store i32 %fptosi, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 44
  store float %bitcast, ptr addrspace(1) %out.at2
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx1100" }
