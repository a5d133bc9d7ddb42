; Wrong value from `fadd` + `bitcast` + `ashr` at O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*16
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = half 0x3c00*3, 0x8000, 0x3c00*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, half %b, ptr addrspace(1) %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %c.at = getelementptr <8 x half>, ptr addrspace(1) %c, i32 %lane
  %c.value = load <8 x half>, ptr addrspace(1) %c.at
  br i1 %a, label %block, label %block1

block:
  store half %b, ptr addrspace(1) %out
  br label %block1

block1:
  %fadd = fadd <8 x half> %c.value, <half 0xH0001, half 1.0, half 0xH7E00, half -0.0, half 0xHFC01, half 0xH7C01, half 1024.0, half -1.0>
  %bitcast = bitcast <8 x half> %fadd to <2 x i64>
  %ashr = ashr <2 x i64> %bitcast, <i64 56, i64 56>
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <2 x i64> %ashr, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
