; Wrong value from `llvm.amdgcn.update.dpp` + `bitcast` + `fptosi` at O2, after gcn-dpp-combine
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = i32 0x00000000*32
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x0000000000000001
; RUN-ARG: c = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i64 %b, i32 %c) #0 {
entry:
  %out.at = getelementptr [80 x i8], ptr addrspace(1) %out, i64 %b
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %c, i32 %a, i32 356, i32 15, i32 15, i1 true)
  %bitcast = bitcast i32 %update.dpp to float
  %fptosi = fptosi float %bitcast to i32
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 40
  store i32 %fptosi, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 44
  store i32 %update.dpp, ptr addrspace(1) %out.at2
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx1100" }
