; O2 stores 0xc000 (-2.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*116
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x7e00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, half %b) #0 {
entry:
  %out.at = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %a
  %maximumnum = call half @llvm.maximumnum.f16(half %b, half 1.0)
  %minimumnum = call half @llvm.minimumnum.f16(half %maximumnum, half 2.0)
  %fneg = fneg half %minimumnum
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 96
  store half %fneg, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 100
  store half %b, ptr addrspace(1) %out.at2
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i32 98
  store half %fneg, ptr addrspace(1) %out.at3
  ret void
}

declare half @llvm.maximumnum.f16(half, half)
declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
