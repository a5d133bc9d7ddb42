; O2 stores 0xbeef (-1.73339844), which is not allowed; the reference is 0x3c00 (+1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*88
; RUN-ARG: a = half 0x3c00*2
; RUN-ARG: b = bfloat 0x3f80*2
; RUN-ARG: c = 0x0000000000000001
; RUN-ARG: d = 0x0000000000000001
; RUN-ARG: e = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %c, i64 %d, i64 %e) #0 {
entry:
  %b.at = getelementptr [2 x i8], ptr addrspace(1) %b, i64 %e
  %b.value = load bfloat, ptr addrspace(1) %b.at
  %a.at = getelementptr [2 x i8], ptr addrspace(1) %a, i64 %c
  %a.value = load half, ptr addrspace(1) %a.at
  %out.at = getelementptr [112 x i8], ptr addrspace(1) %out, i64 %d
  %rcp = call half @llvm.amdgcn.rcp.f16(half %a.value)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 60
  store half %rcp, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 62
  store bfloat %b.value, ptr addrspace(1) %out.at2
  ret void
}

declare half @llvm.amdgcn.rcp.f16(half)

attributes #0 = { "target-cpu"="gfx1201" }
