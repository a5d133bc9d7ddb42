; O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*1067
; RUN-ARG: a = i32 0x00000001
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = half 0x3c00*14, 0xbc00, 0x3c00
; RUN-ARG: d = 0x1
; RUN-ARG: e = 0x0000000000000000
; RUN-ARG: f = 0x00000001
; RUN-ARG: g = 0x000000000000000e
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, half %b, ptr addrspace(1) %c, i1 %d, i64 %e, i32 %f, i64 %g) #0 {
entry:
  %c.at = getelementptr [2 x i8], ptr addrspace(1) %c, i64 %g
  %c.value = load half, ptr addrspace(1) %c.at
  br i1 %d, label %block, label %block1

block:
  %a.at = getelementptr i8, ptr addrspace(1) %a, i64 %e
  %a.value = load i32, ptr addrspace(1) %a.at
  br label %block1

block1:
  %phi = phi i32 [ %f, %entry ], [ %a.value, %block ]
  %out.at = getelementptr [288 x i8], ptr addrspace(1) %out, i64 %g
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 228
  store i32 %phi, ptr addrspace(1) %out.at1
  %copysign = call half @llvm.copysign.f16(half %b, half %c.value)
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 234
  store half %copysign, ptr addrspace(1) %out.at2
  ret void
}

declare half @llvm.copysign.f16(half, half)

attributes #0 = { "target-cpu"="gfx1100" }
