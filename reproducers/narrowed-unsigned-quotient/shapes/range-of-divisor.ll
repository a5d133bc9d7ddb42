; Wrong value after amdgpu-isel rewrites `urem(-1, x) -> uint_to_fp, RCP, ftrunc, fp_to_uint, fneg, fma, ...`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*52
; RUN-ARG: a = i32 0x00000010, 0x0000001d, 0x00000003, 0x0000001d, 0x0000002b, 0x00000024, 0x0000002a*2,
; RUN-ARG: a = 0x00000018, 0x00000000, 0x00000010, 0x0000002b, 0x0000001f, 0x0000000d, 0x0000001f*3,
; RUN-ARG: a = 0x00000008, 0x00000012, 0x00000010
; RUN-ARG: b = 0x0000000000000040
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i64 %b) #0 {
entry:
  %workgroup.id.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %sext = sext i32 %workgroup.id.x to i64
  %out.at = getelementptr [320 x i8], ptr addrspace(1) %out, i64 %sext
  %a.at = getelementptr i8, ptr addrspace(1) %a, i64 %b
  %a.value = load <4 x i32>, ptr addrspace(1) %a.at, !range !{i32 0, i32 44}, !noundef !{}
  %urem = urem <4 x i32> <i32 1, i32 -1, i32 0, i32 -2147483648>, %a.value
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 192
  store <4 x i32> %urem, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()

attributes #0 = { "target-cpu"="gfx950" }
