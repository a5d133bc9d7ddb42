; Wrong value from `llvm.amdgcn.update.dpp` + `trunc` + `bitcast` + `fsub` at O2, after si-fold-operands
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 256
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = half 0x3c00, 0x8000
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x0000000000000001
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, i64 %c, i32 %d) #0 {
entry:
  %a.value = load half, ptr addrspace(1) %a
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 %d, i32 %b, i32 252, i32 15, i32 15, i1 true)
  %trunc = trunc i32 %update.dpp to i16
  %bitcast = bitcast i16 %trunc to half
  %fsub = fsub half %bitcast, %a.value
  %out.at = getelementptr half, ptr addrspace(1) %out, i64 %c
  store half %fsub, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx1201" }
